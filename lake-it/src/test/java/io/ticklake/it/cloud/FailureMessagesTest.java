package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.testservers.Exchange.Kind;
import io.ticklake.testservers.Fault;
import io.ticklake.testservers.FaultProxy;
import io.ticklake.testservers.HttpMessage;
import io.ticklake.testservers.JavaProcess.Result;
import io.ticklake.testservers.TestBucket;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A bucket that cannot be used ends a command with one line that names the cause, after few attempts. */
@EnabledIfSystemProperty(
        named = "ticklake.slow",
        matches = "true",
        disabledReason = "starts many JVMs; run with -Dticklake.slow")
class FailureMessagesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void aWrongBucketAndDeniedAccessAreNotRetried(Server server) throws Exception {
        Path ticks = Files.writeString(folder.resolve("a.csv"), "ts,symbol,price\n2025-03-13T13:30:00Z,BAGO,1\n");
        try (TestBucket bucket = server.start()) {
            String table = bucket.newLocation() + "/trades";
            String mistyped = table.replace("://", "://no-");
            bucket.proxy().inject(Fault.error(403, "AccessDenied"), 1, Kind.PUT, "");
            Script script = new Script(folder);
            int readMistyped = script.add("scan", mistyped);
            int writeMistyped = script.add("import", mistyped, ticks);
            int denied = script.add("import", table, ticks);

            List<Result> results =
                    script.run(TestBucket.environment(bucket.proxy().endpoint()));

            assertOneMessage(results.get(readMistyped), mistyped, "the bucket does not exist");
            assertOneMessage(results.get(writeMistyped), mistyped, "the bucket does not exist");
            assertOneMessage(results.get(denied), table, "access was denied");
            assertThat(bucket.proxy().seen())
                    .filteredOn(request -> request.path().contains("/no-"))
                    .hasSizeBetween(2, 4);
            assertThat(bucket.proxy().totals().puts()).isEqualTo(1);
        }
    }

    @Test
    void aWrongSecretIsDeniedAndADeadEndpointIsNamed() throws Exception {
        try (TestBucket bucket = Server.S3PROXY.start();
                Socket deaf = new Socket()) {
            // Bound but not listening, so the port stays ours and refuses connections.
            deaf.bind(new InetSocketAddress("127.0.0.1", 0));
            URI dead = URI.create("http://127.0.0.1:" + deaf.getLocalPort());
            Script both = new Script(folder);
            both.add("scan", "s3://ticks/trades");
            both.add("scan", "gs://ticks/trades");
            assertThat(both.run(TestBucket.environment(dead)))
                    .hasSize(2)
                    .allSatisfy(result -> assertOneMessage(result, "://ticks/trades", dead + " cannot be reached"));

            Map<String, String> environment =
                    new HashMap<>(TestBucket.environment(bucket.proxy().endpoint()));
            environment.put("AWS_SECRET_ACCESS_KEY", TestBucket.SECRET_KEY + "-mistyped");
            String table = bucket.newLocation() + "/trades";
            Script one = new Script(folder);
            one.add("scan", table);
            assertOneMessage(one.run(environment).get(0), table, "access was denied");
            assertThat(bucket.proxy().seen()).hasSize(1);
        }
    }

    /** As on EKS. The proxy stands in for STS, and then denies the request that bears the role's keys. */
    @Test
    void aRolesCredentialsAreUsedAndNeverRepeated() throws Exception {
        String role = """
                <AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
                  <AccessKeyId>role-key</AccessKeyId><SecretAccessKey>role-secret</SecretAccessKey>
                  <SessionToken>role-token</SessionToken><Expiration>2200-01-01T00:00:00Z</Expiration>
                </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>""";
        try (TestBucket bucket = Server.S3PROXY.start()) {
            FaultProxy proxy = bucket.proxy();
            Queue<String> tokens = new ConcurrentLinkedQueue<>();
            Fault denial = (request, server) -> {
                tokens.add(request.header("X-Amz-Security-Token"));
                return Fault.error(403, "AccessDenied").apply(request, server);
            };
            proxy.inject((request, server) -> HttpMessage.reply(200, "text/xml", role), 1, Kind.PUT, "");
            Stream.of(Kind.GET, Kind.LIST).forEach(kind -> proxy.inject(denial, 1, kind, ""));
            Map<String, String> environment = new HashMap<>(TestBucket.environment(proxy.endpoint()));
            environment.keySet().removeAll(List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"));
            environment.put("AWS_ENDPOINT_URL_STS", proxy.endpoint().toString());
            environment.put("AWS_ROLE_ARN", "arn:aws:iam::000000000000:role/reader");
            environment.put(
                    "AWS_WEB_IDENTITY_TOKEN_FILE",
                    Files.writeString(folder.resolve("token"), "role-identity").toString());
            environment.put("AWS_CONFIG_FILE", folder.resolve("none").toString());
            environment.put(
                    "AWS_SHARED_CREDENTIALS_FILE", folder.resolve("none").toString());
            String table = bucket.newLocation() + "/trades";
            Script script = new Script(folder);
            script.add("scan", table);

            Result result = script.run(environment).get(0);

            assertOneMessage(result, table, "access was denied");
            assertThat(result.err()).doesNotContain("role-");
            assertThat(tokens).containsExactly("role-token");
        }
    }

    private static void assertOneMessage(Result result, String location, String cause) {
        assertThat(result.err())
                .startsWith("ticklake: ")
                .hasLineCount(1)
                .contains(location, cause)
                .doesNotContain("Exception", TestBucket.ACCESS_KEY, TestBucket.SECRET_KEY);
        assertThat(result.out()).isEmpty();
        assertThat(result.exitCode()).isEqualTo(1);
    }
}
