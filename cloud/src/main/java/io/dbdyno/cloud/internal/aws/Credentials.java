package io.dbdyno.cloud.internal.aws;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Throwables;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/** The SDK's usual credentials. Under an endpoint override only plain keys count, since the others come by a call. */
final class Credentials implements AwsCredentialsProvider {
    private final SdkSetup setup;
    private final boolean overridden;

    private @Nullable AwsCredentialsProvider source;

    Credentials(SdkSetup setup, boolean overridden) {
        this.setup = setup;
        this.overridden = overridden;
    }

    @Override
    public synchronized AwsCredentials resolveCredentials() {
        if (overridden) {
            return setup.plainKeys()
                    .orElseThrow(() -> new AwsFailure(
                            AwsFailure.NO_CREDENTIALS,
                            "With an AWS endpoint override only plain keys are used, and there are none.\nSet AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or put keys into the profile "
                                    + setup.profile() + ".",
                            null));
        }
        try {
            if (source == null) {
                source = setup.chosenProfile().isPresent()
                        ? ProfileCredentialsProvider.builder()
                                .profileFile(setup.files())
                                .profileName(setup.profile())
                                .build()
                        : DefaultCredentialsProvider.builder()
                                .profileFile(setup.files())
                                .profileName(setup.profile())
                                .build();
            }
            return source.resolveCredentials();
        } catch (AbortedException | DbdynoException e) {
            throw e;
        } catch (RuntimeException e) {
            forget();
            if (Throwables.chain(e).anyMatch(IOException.class::isInstance)) {
                throw SdkClientException.create("the credentials could not be renewed", e);
            }
            throw new AwsFailure(
                    AwsFailure.NO_CREDENTIALS,
                    "No usable AWS credentials were found"
                            + setup.chosenProfile()
                                    .map(name -> " in the profile " + name)
                                    .orElse("")
                            + ".\nRun 'aws configure' or 'aws sso login', or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.",
                    e);
        }
    }

    synchronized void forget() {
        if (source instanceof SdkAutoCloseable open) {
            open.close();
        }
        source = null;
    }
}
