package io.dbdyno.cloud.internal.ec2;

import io.dbdyno.cloud.internal.aws.Aws;
import io.dbdyno.cloud.internal.fleet.Account;
import io.dbdyno.cloud.internal.fleet.Provisioner;
import io.dbdyno.cloud.internal.fleet.Time;
import io.dbdyno.cloud.internal.machine.SshProvisioner;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.key.Settings;
import java.util.function.Function;

/** All that the target needs from outside this process. */
record Provider(Function<Settings, Account> accounts, Provisioner outfitter, Time time) {
    static Provider real(Context context) {
        Time time = Time.of(context.clock());
        return new Provider(
                settings -> Aws.account(settings, context, time), SshProvisioner.create(context, time), time);
    }
}
