package io.dbdyno.internal.engine;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Options whose values are credentials. They are masked on the way in, so no setting, record or file holds one. */
public final class SecretOptions {
    public static final String MASK = "***";

    /** The last line has those that are still read when their names are cut short. */
    private static final Pattern SECRET = Pattern.compile(
            "(?!disconnect_on_expired_password$|secure_auth$)"
                    + "(.*(password|passwd|passphrase|_pwd|secret|_token|_auth|(secret|access|encryption)_key|_proxy|conninfo|(passphrase|archive|restore|cleanup|recovery_end)_command)"
                    + "|.*(report_pa|master_pa|wsrep_sst_a|wsrep_provider_o|management_filek|management_t(?!i)|s3_se|s3_ac).*)");

    private SecretOptions() {}

    /** The value, or {@link #MASK}. {@code FILE:path} only says where a secret is. */
    public static String mask(String name, String value) {
        boolean secret = SECRET.matcher(OptionName.of(name).bare()).matches();
        return secret && !value.isEmpty() && !value.startsWith("FILE:") ? MASK : value;
    }

    public static Map<String, String> mask(Map<String, String> options) {
        Map<String, String> masked = new TreeMap<>();
        options.forEach((name, value) -> masked.put(name, mask(name, value)));
        return masked;
    }
}
