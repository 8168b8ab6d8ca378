package io.ticklake.store;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.error.InvalidInputException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program's own store implements only the abstract methods, and the default ones keep the contract for it. */
class ProgramsStoreTest extends StoreContract {
    @Override
    ObjectStore newStore() {
        return withDefaultMethods(Stores.memory());
    }

    @Test
    void aroundACacheItIsRefusedAFileThatCanBeOverwritten(@TempDir Path folder) {
        store = withDefaultMethods(Stores.cached(Stores.memory(), folder, 1 << 20));
        write("k", random(1));

        assertThatThrownBy(() -> store.getRanges(identityOf("k"), new long[] {0}, new int[] {1}, new byte[1], 0, meter))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("put the cache around it");
    }

    private static ObjectStore withDefaultMethods(ObjectStore inner) {
        InvocationHandler forward = (self, method, arguments) -> {
            try {
                return method.isDefault()
                        ? InvocationHandler.invokeDefault(self, method, arguments)
                        : method.invoke(inner, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return (ObjectStore)
                Proxy.newProxyInstance(ObjectStore.class.getClassLoader(), new Class<?>[] {ObjectStore.class}, forward);
    }
}
