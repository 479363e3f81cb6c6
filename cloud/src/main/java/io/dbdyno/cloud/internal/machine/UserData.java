package io.dbdyno.cloud.internal.machine;

import io.dbdyno.cloud.internal.fleet.Role;
import io.dbdyno.internal.Resources;

/** A machine's cloud-config: its host key, the run's token and the dead-man switch. */
final class UserData {
    private UserData() {}

    static String of(FleetSecrets secrets, Role role) {
        String boot = Resources.text(UserData.class, "boot.sh")
                .replace("@DEADLINE@", secrets.deadline())
                .replace("@SWITCH@", Resources.text(UserData.class, "switch.sh").strip());
        return """
        #cloud-config
        ssh_deletekeys: true
        ssh_keys:
          ed25519_public: %s
          ed25519_private: |
        %s
        write_files:
          - path: /var/lib/dbdyno/token
            permissions: '0600'
            content: '%s'
        bootcmd:
          - |
        %s
        """.formatted(
                secrets.publicHostKey(role), secrets.privateHostKey(role).indent(4), secrets.token(), boot.indent(4));
    }
}
