package io.dbdyno.cloud.internal.ssh;

import io.dbdyno.internal.profile.Key;

/** The keys of the {@code ssh} target. */
public final class SshKeys {
    /** The {@code ec2} target has it too. */
    public static final Key<Integer> PORT =
            Key.integer("target.ssh-port", 1, 65_535, "the port of the hosts' SSH servers");

    private SshKeys() {}
}
