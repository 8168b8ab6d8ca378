package io.ticklake.store;

import static io.ticklake.testservers.Exchange.Kind.DELETE;
import static io.ticklake.testservers.Exchange.Kind.GET;
import static io.ticklake.testservers.Exchange.Kind.LIST;
import static io.ticklake.testservers.Exchange.Kind.PUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Meter;
import io.ticklake.Usage;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.internal.bucket.Bucket;
import io.ticklake.store.internal.bucket.BucketLocation;
import io.ticklake.store.internal.bucket.Patience;
import io.ticklake.store.internal.cloud.Clouds;
import io.ticklake.testservers.Exchange;
import io.ticklake.testservers.Fault;
import io.ticklake.testservers.FaultProxy;
import io.ticklake.testservers.GatewayPage;
import io.ticklake.testservers.HttpMessage;
import io.ticklake.testservers.TestBucket;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a bucket adds to the contract: the real SDK talks to a server through a proxy that breaks requests. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BucketContract extends StoreContract {
    static final int ATTEMPTS = 5;
    static final Patience BRIEF =
            new Patience(ATTEMPTS, Duration.ofMillis(1), Duration.ofMinutes(1), Duration.ofSeconds(30));
    private static final Fault SLOW_DOWN = Fault.error(503, "SlowDown");

    TestBucket bucket;
    FaultProxy proxy;
    String location;

    abstract TestBucket startBucket();

    @BeforeAll
    void start() {
        bucket = startBucket();
        proxy = bucket.proxy();
    }

    @AfterAll
    void stop() {
        bucket.close();
    }

    @Override
    ObjectStore newStore() {
        proxy.reset();
        location = bucket.newLocation();
        return open(location, proxy.endpoint());
    }

    static ObjectStore open(String location, URI endpoint) {
        return Clouds.open(BucketLocation.parse(location), endpoint, BRIEF);
    }

    /** Holds after every test, of this class and of the general contract. */
    @AfterEach
    void theMeterAgreesWithTheServerAndEveryFaultStruck() {
        Usage used = meter.usage();
        assertThat(new FaultProxy.Totals(
                        used.gets(), used.puts(), used.lists(), used.deletes(), used.bytesRead(), used.bytesWritten()))
                .isEqualTo(proxy.totals());
        assertThat(proxy.pendingFaults()).isZero();
    }

    @Test
    void aCommitWhoseReplyIsLostIsFoundToExistWithItsOwnContent() {
        proxy.inject(Fault.LOST_REPLY, 1, PUT, "commit");
        assertThat(store.putIfAbsent("commit", random(9), meter)).isEqualTo(PutOutcome.EXISTS);
        assertThat(store.get("commit", meter)).isEqualTo(random(9));
    }

    @ParameterizedTest
    @CsvSource({"409,ConditionalRequestConflict", "429,rateLimitExceeded", "503,SlowDown", "500,InternalError"})
    void conflictsAndThrottlingAreRetriedAndNeverReadAsALostRace(int status, String code) {
        proxy.inject(Fault.error(status, code), ATTEMPTS - 1, PUT, "commit");
        assertThat(store.putIfAbsent("commit", random(9), meter)).isEqualTo(PutOutcome.CREATED);
        assertThat(store.get("commit", meter)).isEqualTo(random(9));
    }

    @Test
    void aCommitThatNeverGetsAClearAnswerIsUnknown() {
        proxy.inject(Fault.LOST_REQUEST, ATTEMPTS, PUT, "dropped");
        proxy.inject(Fault.errorAfterEffect(500, "InternalError"), ATTEMPTS, PUT, "landed");
        assertThat(store.putIfAbsent("dropped", random(9), meter)).isEqualTo(PutOutcome.UNKNOWN);
        assertThat(store.putIfAbsent("landed", random(9), meter)).isEqualTo(PutOutcome.UNKNOWN);
        assertThat(keys("", "")).containsExactly("landed");
    }

    @Test
    void aDenialAfterALostReplyDoesNotClaimThatNothingLanded() {
        proxy.inject(Fault.LOST_REPLY, 1, PUT, "commit");
        proxy.inject(Fault.error(403, "AccessDenied"), 1, PUT, "commit");
        assertThat(store.putIfAbsent("commit", random(9), meter)).isEqualTo(PutOutcome.UNKNOWN);
    }

    @Test
    void aCommitThatIsOnlyEverRefusedFailsAsRetryable() {
        proxy.inject(Fault.error(409, "ConditionalRequestConflict"), ATTEMPTS, PUT, "commit");
        assertThatThrownBy(() -> store.putIfAbsent("commit", random(9), meter))
                .isInstanceOfSatisfying(
                        StorageException.class, e -> assertThat(e.isRetryable()).isTrue())
                .hasMessageContainingAll(store.locate("commit"), "409")
                .hasMessageNotContainingAny(TestBucket.ACCESS_KEY, "Injected");
    }

    @Test
    void theServerIsCheckedOnceAndByOneRequestIfOthersCameBefore() {
        store.putIfAbsent("log/1", random(1), meter);
        try (ObjectStore later = open(location, proxy.endpoint())) {
            later.putIfAbsent("log/2", random(1), meter);
            later.putIfAbsent("log/3", random(1), meter);
        }
        assertThat(meter.usage().puts()).isEqualTo(3 + 2 + 1);
    }

    @Test
    void aRangeThatBreaksHalfwayGoesOnFromThere() {
        byte[] content = random(400_000);
        write("k", content);
        proxy.inject(Fault.CUT_BODY, 2, GET, "/k");

        assertThat(range("k", 1000, 200_000)).isEqualTo(Arrays.copyOfRange(content, 1000, 201_000));
        assertThat(proxy.seen())
                .filteredOn(seen -> seen.kind() == GET)
                .extracting(Exchange::payloadBytes)
                .containsExactly(100_000L, 50_000L, 50_000L);
    }

    @Test
    void aServerThatIgnoresRangesCannotPassOffTheWrongBytes() {
        assertIgnoredRangeIsRefused(store);
    }

    void assertIgnoredRangeIsRefused(ObjectStore reader) {
        write("ranged", random(10));
        proxy.inject((request, server) -> withoutBody(server.send(request)).withoutHeader("Content-Range"), 1, GET, "");

        assertThatThrownBy(() -> reader.getRange("ranged", 5, 5, new byte[5], 0, meter))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("ranged reads");
    }

    /** The proxy counts a body that the store drops unread, so a reply that is to be refused carries none. */
    static HttpMessage withoutBody(HttpMessage reply) {
        return reply.withBody(new byte[0]);
    }

    @ParameterizedTest
    @EnumSource
    void aGatewaysPageIsNeitherACommitNorAnObjectNorAnEmptyListing(GatewayPage page) {
        proxy.inject(page, 1, PUT, "commit");
        assertThat(store.putIfAbsent("commit", random(9), meter)).isEqualTo(PutOutcome.CREATED);
        proxy.inject(page, 1, PUT, "data");
        write("data", random(9));
        proxy.inject(page, 1, LIST, "");
        assertThat(keys("", "")).containsExactly("commit", "data");

        proxy.inject(page, ATTEMPTS, PUT, "never");
        assertThat(store.putIfAbsent("never", random(9), meter)).isEqualTo(PutOutcome.UNKNOWN);
        proxy.inject(page, ATTEMPTS, LIST, "");
        assertThatThrownBy(() -> keys("", ""))
                .hasMessageContaining("gateway")
                .hasMessageEndingWith("Check the endpoint, or try again later");
    }

    @ParameterizedTest
    @EnumSource
    void aGatewaysPageIsNeitherAnObjectsBytesNorItsAbsence(GatewayPage page) {
        write("k", random(5000));
        assertReadsOutlast(page);
        proxy.inject(page, 1, GET, "");
        assertThat(range("k", 7, 5)).isEqualTo(Arrays.copyOfRange(random(5000), 7, 12));

        proxy.inject(page, ATTEMPTS, GET, "");
        assertThatThrownBy(() -> store.get("k", meter))
                .isInstanceOfSatisfying(
                        StorageException.class, e -> assertThat(e.isRetryable()).isTrue())
                .hasMessageContaining("gateway");
    }

    /** Emulators word a 404 as any web server does. */
    @Test
    void aBare404IsBelievedOnceAListingAgrees() {
        write("k2", random(1));
        proxy.inject(GatewayPage.NO_ROUTE, 1, GET, "");

        assertThatThrownBy(() -> store.get("k", meter)).isInstanceOf(NotFoundException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aGatewaysPageIsNoDeletion(GatewayPage page) {
        write("k", random(9));
        proxy.inject(page, ATTEMPTS + 1, DELETE, "");
        assertThatThrownBy(() -> store.delete(List.of("k"), meter)).isInstanceOf(StorageException.class);

        store.delete(List.of("k"), meter);

        assertThat(keys("", "")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anUploadInPartsOutlastsAGatewaysPageForEachOfItsRequests(GatewayPage page) {
        assertUploadOutlasts(page);
    }

    @Test
    void anUploadInPartsOutlastsAGatewayThatReplacesItsReplies() {
        assertUploadOutlasts(GatewayPage.EMPTY.afterEffect());
    }

    /** Strikes the first attempt at each request: the start, two parts, and on S3 the completion. */
    private void assertUploadOutlasts(Fault fault) {
        AtomicInteger requests = new AtomicInteger();
        Fault everyOther = (request, server) ->
                requests.getAndIncrement() % 2 == 0 ? fault.apply(request, server) : server.send(request);
        proxy.inject(everyOther, location.startsWith("s3") ? 8 : 6, PUT, "");
        byte[] content = random(Bucket.PART_BYTES + 9);

        write("large", content);

        assertThat(Arrays.mismatch(store.get("large", meter), content)).isEqualTo(-1);
        store.delete(List.of("large"), meter);
    }

    @Test
    void aRefusalThatIsNotAboutCredentialsGivesNoAdviceOnThem() {
        String code = location.startsWith("s3") ? "AccountProblem" : "accountDisabled";
        proxy.inject(Fault.error(403, code), 1, LIST, "");

        assertThatThrownBy(() -> keys("", "")).hasMessageContaining(code).hasMessageNotContaining("credentials");
    }

    @Test
    void everyKindOfRequestOutlastsEveryKindOfFault() {
        for (Fault fault : List.of(Fault.LOST_REQUEST, Fault.LOST_REPLY, SLOW_DOWN)) {
            proxy.inject(fault, 1, PUT, "");
            write("k", random(5000));
            assertReadsOutlast(fault);
            proxy.inject(fault, 1, DELETE, "");
            store.delete(List.of("k"), meter);
            assertThat(keys("", "")).isEmpty();
        }
        write("k", random(5000));
        assertReadsOutlast(Fault.CUT_BODY);
        proxy.inject(Fault.CUT_BODY, 1, DELETE, "");
        store.delete(List.of("k"), meter);
    }

    private void assertReadsOutlast(Fault fault) {
        proxy.inject(fault, 1, GET, "");
        assertThat(store.get("k", meter)).isEqualTo(random(5000));
        proxy.inject(fault, 1, GET, "");
        assertThat(store.getSuffix("k", 6000, meter)).isEqualTo(random(5000));
        proxy.inject(fault, 1, GET, "");
        assertThat(range("k", 0, 5000)).isEqualTo(random(5000));
        proxy.inject(fault, 1, LIST, "");
        assertThat(keys("", "")).containsExactly("k");
    }

    @Test
    void anUploadInPartsOutlastsALostReplyToEachOfItsRequests() {
        AtomicInteger requests = new AtomicInteger();
        Fault everyOther = (request, server) ->
                requests.getAndIncrement() % 2 == 0 ? Fault.LOST_REPLY.apply(request, server) : server.send(request);
        proxy.inject(everyOther, 8, PUT, "");
        byte[] content = random(2 * Bucket.PART_BYTES);

        write("large", content);

        assertThat(Arrays.mismatch(store.get("large", meter), content)).isEqualTo(-1);
        store.delete(List.of("large"), meter);
    }

    @Test
    void partsLeaveAsTheyFillAndAFailedUploadCannotBeFinished() {
        byte[] part = new byte[Bucket.PART_BYTES];
        try (Upload upload = store.upload("large", meter)) {
            upload.write(part, 0, part.length);
            upload.write(part, 0, 1);
            assertThat(proxy.totals().bytesWritten()).isEqualTo(part.length);

            proxy.inject(Fault.error(403, "AccessDenied"), 1, PUT, "");
            assertThatThrownBy(() -> upload.write(part, 0, part.length)).hasMessageContaining("denied");
            assertThatThrownBy(upload::finish).isInstanceOf(IllegalStateException.class);
        }
        assertThat(keys("", "")).isEmpty();
    }

    @Test
    void longListingsComeInPagesOnDemandAndDeletesInBatches() {
        List<String> all = IntStream.range(1000, 2010).mapToObj(i -> i + "/x").toList();
        try (ObjectStore direct = open(location, bucket.directEndpoint())) {
            all.parallelStream().forEach(key -> {
                try (Upload upload = direct.upload(key, new Meter())) {
                    upload.finish();
                }
            });
        }
        assertThat(store.list("", "", meter).limit(5)).hasSize(5);
        assertThat(meter.usage().lists()).isOne();
        assertThat(keys("", all.get(2))).isEqualTo(all.subList(3, all.size()));
        assertThat(keys("", all.get(1005))).hasSize(4);
        assertThat(store.listFolders("", meter)).hasSameSizeAs(all);
        assertThat(meter.usage().lists()).isEqualTo(1 + 2 + 1 + 2);

        store.delete(all, meter);
        assertThat(meter.usage().deletes()).isEqualTo(location.startsWith("s3") ? 2 : 11);
        assertThat(keys("", "")).isEmpty();
    }

    @Test
    void aWrongBucketIsNamedAndNeverLooksLikeAMissingTable() {
        try (ObjectStore wrong = open(location.replace(bucket.name(), "no-such-bucket"), proxy.endpoint())) {
            List<Runnable> requests = everyRequest(wrong, meter);
            // To Google's client every 404 in a batch of deletes is a missing object, so the last request is left out.
            requests = location.startsWith("gs") ? requests.subList(0, requests.size() - 1) : requests;
            requests.forEach(request -> assertThatThrownBy(request::run)
                    .isInstanceOf(StorageException.class)
                    .hasMessageContainingAll("no-such-bucket", "the bucket does not exist"));
            assertThat(proxy.seen()).hasSameSizeAs(requests);
        }
    }

    @Test
    void aDenialIsNotRetriedAndRepeatsNothingOfTheCredentials() {
        Fault denial = Fault.error(403, "AccessDenied");
        Map.of(GET, 3, PUT, 2, LIST, 1, DELETE, 1).forEach((kind, times) -> proxy.inject(denial, times, kind, ""));
        everyRequest(store, meter)
                .forEach(request -> assertThatThrownBy(request::run)
                        .isInstanceOfSatisfying(
                                StorageException.class,
                                e -> assertThat(e.isRetryable()).isFalse())
                        .hasMessageContainingAll(location, "access was denied")
                        .hasMessageNotContainingAny(TestBucket.ACCESS_KEY, TestBucket.SECRET_KEY, "Injected")
                        .hasNoCause());
    }

    @Test
    void anInterruptedThreadSendsNothingAndKeepsItsFlag() {
        for (Runnable request : everyRequest(store, meter)) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(request::run)
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("interrupted");
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(proxy.seen()).isEmpty();
    }

    static List<Runnable> everyRequest(ObjectStore store, Meter meter) {
        return List.of(
                () -> store.get("k", meter),
                () -> store.getRange("k", 1, 1, new byte[1], 0, meter),
                () -> store.getSuffix("k", 1, meter),
                () -> store.upload("k", meter).finish(),
                () -> store.putIfAbsent("k", new byte[1], meter),
                () -> store.list("", "", meter).toList(),
                () -> store.delete(List.of("k"), meter));
    }
}
