package io.ticklake.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.NoCredentials;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import io.ticklake.testservers.Exchange.Kind;
import io.ticklake.testservers.Fault;
import io.ticklake.testservers.HttpMessage;
import io.ticklake.testservers.TestBucket;
import java.util.List;
import org.junit.jupiter.api.Test;

class GcsStoreTest extends BucketContract {
    @Override
    TestBucket startBucket() {
        return TestBucket.onFakeGcs();
    }

    @Test
    void aUsersClientIsCountedExactlyAndLeftOpen() {
        Storage client = StorageOptions.http()
                .setHost(proxy.endpoint().toString())
                .setProjectId("test")
                .setCredentials(NoCredentials.getInstance())
                .build()
                .getService();
        write("k", random(900));
        proxy.inject(Fault.error(503, "backendError"), 1, Kind.GET, "");
        proxy.inject(Fault.CUT_BODY, 1, Kind.GET, "");
        for (int i = 0; i < 2; i++) {
            try (ObjectStore own = GcsStores.open(location, client)) {
                assertThat(own.get("k", meter)).isEqualTo(random(900));
                assertIgnoredRangeIsRefused(own);
            }
        }
    }

    @Test
    void aBatchOfDeletesThatGetsAnotherKindOfReplyIsSentAgain() {
        write("k", random(9));
        proxy.inject((request, server) -> HttpMessage.reply(200), 1, Kind.DELETE, "");

        store.delete(List.of("k"), meter);

        assertThat(keys("", "")).isEmpty();
    }
}
