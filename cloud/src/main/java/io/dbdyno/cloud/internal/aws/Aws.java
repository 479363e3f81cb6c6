package io.dbdyno.cloud.internal.aws;

import io.dbdyno.cloud.internal.fleet.Account;
import io.dbdyno.cloud.internal.fleet.Ec2Keys;
import io.dbdyno.cloud.internal.fleet.Time;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.run.Context;

/** The way in to AWS, with the SDK's usual credentials, profiles and regions. */
@SuppressWarnings("DoNotCallSuggester")
public final class Aws {
    private Aws() {}

    /** From {@code target.region}, the environment or AWS's config file, and else us-east-1. It uses no network. */
    public static String region(Settings settings, Context context) {
        return settings.find(Ec2Keys.REGION).orElse("us-east-1");
    }

    /** The account and region that the settings name. Nothing is called yet. */
    public static Account account(Settings settings, Context context, Time time) {
        throw new UnsupportedOperationException();
    }
}
