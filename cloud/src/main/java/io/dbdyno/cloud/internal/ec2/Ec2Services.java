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
record Ec2Services(Function<Settings, Account> accounts, Provisioner provisioner, Time time) {
    static Ec2Services real(Context context) {
        Time time = Time.of(context.clock());
        return new Ec2Services(
                settings -> Aws.account(settings, context, time), new SshProvisioner(context, time), time);
    }
}
