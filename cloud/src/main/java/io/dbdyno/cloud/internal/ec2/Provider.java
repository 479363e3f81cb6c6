package io.dbdyno.cloud.internal.ec2;

import io.dbdyno.cloud.internal.aws.Aws;
import io.dbdyno.cloud.internal.fleet.Account;
import io.dbdyno.cloud.internal.fleet.Outfitter;
import io.dbdyno.cloud.internal.fleet.Time;
import io.dbdyno.cloud.internal.machine.SshOutfitter;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.run.Context;
import java.util.function.Function;

/** All that the target needs from outside this process. */
record Provider(Function<Settings, Account> accounts, Outfitter outfitter, Time time) {
    static Provider real(Context context) {
        Time time = Time.of(context.clock());
        return new Provider(settings -> Aws.account(settings, context, time), SshOutfitter.create(context, time), time);
    }
}
