package io.dbdyno.internal.target.jdbc;

import io.dbdyno.internal.run.Passwords;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Takes the secrets out of a URL, so that it can be printed and stored. */
public final class JdbcUrls {
    private static final String HOST = "(?:\\[[0-9a-fA-F:.%\\w]*]|[\\w.-]*+)(?::\\d++)?";
    /** Hosts, a database, and then the options or the end. */
    private static final Pattern ADDRESS =
            Pattern.compile("(?:address=[^/?@]*+|" + HOST + "(?:," + HOST + "){0,64})(?:/[^?@]*+)?(?:\\?|$)");
    /** A value runs to the next option's name, so a password may hold an ampersand. */
    private static final Pattern SECRET =
            Pattern.compile("(?is)[?&;]\\s*(\\w*(?:password|passwd|pwd|secretkey)\\d?)\\s*=(.*?)(?=&\\w+=|\\z)");

    private JdbcUrls() {}

    /**
     * The URL without {@code password=}, key-store passwords and {@code user:password@}, whose user becomes an option.
     * What was taken out is kept in {@code passwords}, under the URL returned.
     */
    public static String withoutSecrets(String url, Passwords passwords) {
        Map<String, String> secrets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        String stripped = withoutOptions(withoutLogin(url, secrets), secrets);
        if (url.startsWith("jdbc:postgresql:")) {
            // pgJDBC's URLs are percent-encoded, options included.
            secrets.replaceAll((name, value) -> url.contains("=" + value) ? decode(value) : value);
        }
        String password = secrets.remove("password");
        if (password != null) {
            passwords.put(stripped, password);
        }
        if (!secrets.isEmpty()) {
            passwords.putOptions(stripped, secrets);
        }
        return stripped;
    }

    private static String withoutLogin(String url, Map<String, String> secrets) {
        int start = url.contains("//") ? url.indexOf("//") + 2 : 0;
        int at = url.indexOf('@', start);
        int option = SECRET.matcher(url)
                .results()
                .mapToInt(MatchResult::start)
                .findFirst()
                .orElse(url.length());
        if (at < 0 || at > option || addressAt(url, start)) {
            return url;
        }
        // The password may hold an @ too: the login ends at the first one that an address follows.
        while (!addressAt(url, at + 1) && url.indexOf('@', at + 1) >= 0) {
            at = url.indexOf('@', at + 1);
        }
        String[] login = url.substring(start, at).split(":", 2);
        if (login.length == 2) {
            secrets.put("password", decode(login[1]));
        }
        String rest = url.substring(0, start) + url.substring(at + 1);
        return login[0].isEmpty() ? rest : rest + (rest.contains("?") ? "&" : "?") + "user=" + decode(login[0]);
    }

    private static boolean addressAt(String url, int index) {
        return ADDRESS.matcher(url).region(index, url.length()).lookingAt();
    }

    private static String withoutOptions(String url, Map<String, String> secrets) {
        String rest = SECRET.matcher(url).replaceAll(option -> {
            secrets.put(option.group(1), option.group(2));
            return "";
        });
        return rest.contains("?") || rest.equals(url) ? rest : rest.replaceFirst("&", "?");
    }

    /** Text that is not valid percent-encoding was meant as it stands. */
    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            return text;
        }
    }
}
