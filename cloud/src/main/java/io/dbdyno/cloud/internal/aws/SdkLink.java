package io.dbdyno.cloud.internal.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.internal.model.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.SignedRequest;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.PartitionMetadata;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ec2.Ec2Client;

/** The real connections. */
final class SdkLink implements AwsLink {
    private static final URI ADDRESS_CHECK = URI.create("https://checkip.amazonaws.com/");
    private static final int LONGEST_ANSWER = 65_536;

    private final String region;
    private final Optional<URI> override;
    private final Credentials credentials;
    private final SdkHttpClient http;
    private final Ec2Client ec2;

    SdkLink(SdkSetup setup) {
        region = setup.region();
        override = setup.endpoint();
        credentials = new Credentials(setup, override.isPresent());
        http = UrlConnectionHttpClient.builder()
                .connectionTimeout(Duration.ofSeconds(10))
                .socketTimeout(Duration.ofSeconds(60))
                .build();
        ProfileFile files = setup.files();
        var client = Ec2Client.builder()
                .region(Region.of(region))
                .credentialsProvider(credentials)
                .httpClient(http)
                // The mode "auto" would ask the instance-metadata service.
                .defaultsMode(DefaultsMode.STANDARD)
                .overrideConfiguration(options -> options.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .defaultProfileFile(files)
                        .defaultProfileName(setup.profile()));
        override.ifPresent(client::endpointOverride);
        ec2 = client.build();
    }

    @Override
    public String region() {
        return region;
    }

    @Override
    public Ec2Client ec2() {
        return ec2;
    }

    @Override
    public boolean overridden() {
        return override.isPresent();
    }

    @Override
    public int vcpuQuota() throws IOException {
        String body = Json.compact(Map.of("ServiceCode", "ec2", "QuotaCode", VcpuQuota.CODE));
        SdkHttpRequest request = SdkHttpRequest.builder()
                .method(SdkHttpMethod.POST)
                .uri(override.orElseGet(() -> URI.create("https://servicequotas." + region + "."
                        + PartitionMetadata.of(Region.of(region)).dnsSuffix() + "/")))
                .putHeader("Content-Type", "application/x-amz-json-1.1")
                .putHeader("Content-Length", String.valueOf(body.length()))
                .putHeader("X-Amz-Target", "ServiceQuotasV20190624.GetServiceQuota")
                .build();
        SignedRequest signed = AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(credentials.resolveCredentials())
                        .request(request)
                        .payload(ContentStreamProvider.fromUtf8String(body))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "servicequotas")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region));
        String answer = send(HttpExecuteRequest.builder()
                .request(signed.request())
                .contentStreamProvider(signed.payload().orElseThrow())
                .build());
        JsonNode value = Json.MAPPER.readTree(answer).path("Quota").path("Value");
        if (!value.isNumber()) {
            throw new IOException("the answer has no value");
        }
        return value.asInt();
    }

    @Override
    public String callerAddress() throws IOException {
        if (overridden()) {
            throw new IOException("it is not asked under an endpoint override");
        }
        return send(HttpExecuteRequest.builder()
                .request(SdkHttpRequest.builder()
                        .method(SdkHttpMethod.GET)
                        .uri(ADDRESS_CHECK)
                        .build())
                .build());
    }

    @Override
    public void forgetCredentials() {
        credentials.forget();
    }

    @Override
    public void close() {
        ec2.close();
        http.close();
        credentials.forget();
    }

    private String send(HttpExecuteRequest request) throws IOException {
        HttpExecuteResponse response = http.prepareRequest(request).call();
        try (InputStream body =
                response.responseBody().isPresent() ? response.responseBody().get() : InputStream.nullInputStream()) {
            String text = new String(body.readNBytes(LONGEST_ANSWER), UTF_8);
            if (!response.httpResponse().isSuccessful()) {
                throw new IOException(
                        text.contains("AccessDenied")
                                ? "access is denied"
                                : "HTTP status " + response.httpResponse().statusCode());
            }
            return text;
        }
    }
}
