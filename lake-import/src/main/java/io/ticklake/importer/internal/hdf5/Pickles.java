package io.ticklake.importer.internal.hdf5;

import java.io.IOException;
import java.util.List;
import net.razorvine.pickle.Opcodes;
import net.razorvine.pickle.PickleException;
import net.razorvine.pickle.PickleUtils;
import net.razorvine.pickle.Unpickler;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Python pickle as data. Lists, dictionaries, strings and numbers come out as such. Wherever the pickle would
 * look up or call something, it leaves an inert {@link Instance}: no class is found and no constructor or method runs.
 */
final class Pickles extends Unpickler {
    /** What a pickle asked to have built: only the arguments and the state that it would have been given are kept. */
    static final class Instance {
        List<?> arguments = List.of();

        @Nullable
        Object state;
    }

    private Pickles() {}

    static @Nullable Object read(byte[] pickle) throws IOException {
        return new Pickles().loads(pickle);
    }

    @Override
    protected Object dispatch(short opcode) throws IOException {
        switch (opcode) {
            case Opcodes.GLOBAL -> {
                PickleUtils.readline(input);
                PickleUtils.readline(input);
                replace(0);
            }
            case Opcodes.STACK_GLOBAL, Opcodes.NEWOBJ -> replace(2);
            case Opcodes.REDUCE -> {
                List<?> arguments = Attributes.list(stack.peek());
                replace(2);
                ((Instance) stack.peek()).arguments = arguments;
            }
            case Opcodes.NEWOBJ_EX -> replace(3);
            case Opcodes.BUILD -> {
                Object state = stack.pop();
                ((Instance) stack.peek()).state = state;
            }
            case Opcodes.INST, Opcodes.OBJ ->
                throw new PickleException("it builds an object in a way that pandas never does");
            default -> {
                return super.dispatch(opcode);
            }
        }
        return NO_RETURN_VALUE;
    }

    private void replace(int operands) {
        for (int i = 0; i < operands; i++) {
            stack.pop();
        }
        stack.add(new Instance());
    }
}
