package io.dbdyno.internal.context;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The passwords of a run. They are kept apart from its settings, which are printed and stored. */
public final class Passwords {
    private final Map<String, String> byUrl = new ConcurrentHashMap<>();
    private final Map<String, Map<String, String>> optionsByUrl = new ConcurrentHashMap<>();
    private final Set<String> secrets = ConcurrentHashMap.newKeySet();
    private final Function<String, Optional<String>> prompt;

    /** For a caller that cannot ask anyone. */
    public Passwords() {
        this(account -> Optional.empty());
    }

    /** The prompt is given the account's description, and answers with nothing where there is no terminal. */
    public Passwords(Function<String, Optional<String>> prompt) {
        this.prompt = prompt;
    }

    /** Keeps the password for a URL that has been stripped of it. */
    public void put(String url, String password) {
        byUrl.put(url, hide(password));
    }

    public Optional<String> forUrl(String url) {
        return Optional.ofNullable(byUrl.get(url));
    }

    /** Keeps a URL's other secret options, such as the password of a key store. */
    public void putOptions(String url, Map<String, String> options) {
        options.values().forEach(this::hide);
        optionsByUrl.put(url, Map.copyOf(options));
    }

    public Map<String, String> optionsForUrl(String url) {
        return optionsByUrl.getOrDefault(url, Map.of());
    }

    public Optional<String> ask(String account) {
        return prompt.apply(account).map(this::hide);
    }

    /** Marks text as secret, and returns it. */
    public String hide(String secret) {
        if (!secret.isEmpty()) {
            secrets.add(secret);
        }
        return secret;
    }

    /**
     * A last guard for text that others wrote, such as a driver's message. A password that is a plain word is left
     * alone here: masking "root" or "bench" in a message would spoil the message and give the password away.
     */
    public String redact(String text) {
        String safe = text;
        // The longest first, since one may be the beginning of another.
        for (String secret : secrets.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            if (secret.length() >= 6 && !secret.matches("[a-z]{1,9}")) {
                safe = safe.replace(secret, "***");
            }
        }
        return safe;
    }
}
