package io.ticklake.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Meter;
import io.ticklake.testservers.Exchange;
import io.ticklake.testservers.Fault;
import io.ticklake.testservers.HttpMessage;
import io.ticklake.testservers.JavaProcess;
import io.ticklake.testservers.TestBucket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Buckets that refuse every request which does not say who pays. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class RequesterPaysTest {
    @ParameterizedTest
    @CsvSource({"AWS_REQUEST_PAYER, requester, x-amz-request-payer", "GS_USER_PROJECT, research, x-goog-user-project"})
    void theRefusalNamesTheVariableThatSettlesIt(String variable, String value, String header) throws Exception {
        boolean s3 = variable.startsWith("AWS");
        Fault refusal = s3
                ? Fault.error(403, "AccessDenied")
                : (request, server) -> HttpMessage.reply(
                        400, "text/html", "Bucket is a requester pays bucket but no user project provided.");
        try (TestBucket bucket = s3 ? TestBucket.onCarelessS3() : TestBucket.onFakeGcs()) {
            bucket.proxy().reset();
            // S3Proxy refuses the header, so it is taken off for a server that checks no signature. A GCS batch has it
            // in each part.
            Fault toll = (request, server) -> request.header(header).equals(value)
                            || new String(request.body(), UTF_8).contains(header + ": " + value)
                    ? server.send(request.withoutHeader(header))
                    : refusal.apply(request, server);
            Stream.of(Exchange.Kind.values()).forEach(kind -> bucket.proxy().inject(toll, Integer.MAX_VALUE, kind, ""));
            try (ObjectStore store =
                    Stores.open(bucket.newLocation(), bucket.proxy().endpoint())) {
                assertThatThrownBy(() -> store.get("k", new Meter())).hasMessageContaining(variable);
            }
            Map<String, String> environment =
                    new HashMap<>(TestBucket.environment(bucket.proxy().endpoint()));
            environment.put(variable, value);
            try (JavaProcess process = new JavaProcess(EveryRequest.class, environment, bucket.newLocation())) {
                assertThat(process.awaitOutput().lines()).containsExactly("CREATED", "3", "1", "0");
            }
        }
    }

    /** Writes, reads, lists and deletes at a location. */
    static final class EveryRequest {
        public static void main(String[] location) {
            Meter meter = new Meter();
            try (ObjectStore store = Stores.open(location[0])) {
                System.out.println(store.putIfAbsent("k", new byte[3], meter));
                System.out.println(store.get("k", meter).length);
                System.out.println(store.list("", "", meter).count());
                store.delete(List.of("k"), meter);
                System.out.println(store.list("", "", meter).count());
            }
        }
    }
}
