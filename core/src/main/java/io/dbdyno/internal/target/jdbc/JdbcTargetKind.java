package io.dbdyno.internal.target.jdbc;

import static java.util.stream.Collectors.toMap;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Services;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.engine.DatabaseSource;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.target.PinningKeys;
import io.dbdyno.internal.target.RunningDatabase;
import io.dbdyno.internal.target.TargetKind;
import io.dbdyno.internal.target.TargetRequest;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server of the user's own. We neither start, configure nor reset it. */
public final class JdbcTargetKind implements TargetKind {

    @Override
    public String name() {
        return "jdbc";
    }

    @Override
    public List<Key<?>> keys() {
        // Without defaults, so that a variant with no client host stores none of them.
        return Stream.concat(
                        Key.declaredIn(JdbcKeys.class).stream(),
                        Services.all(TargetKind.class).stream()
                                .flatMap(kind -> kind.clientKeys().stream())
                                .<Key<?>>map(Key::withoutDefault))
                .collect(toMap(Key::name, key -> key, (first, second) -> first, LinkedHashMap<String, Key<?>>::new))
                .values()
                .stream()
                .toList();
    }

    @Override
    public Optional<TargetKind> delegate(Settings settings) {
        return settings.find(JdbcKeys.CLIENT)
                .map(client -> Services.all(TargetKind.class).stream()
                        .filter(kind -> kind.hosts(client))
                        .findFirst()
                        .orElseThrow(() -> new BadInputException("target.client cannot be '" + client
                                + "'.\nGive an SSH destination such as me@host, or ec2. Both need bench.jar.")));
    }

    @Override
    public void validate(Settings settings) {
        locate(settings);
        delegate(settings).ifPresentOrElse(kind -> kind.validate(settings), () -> PinningKeys.requireHere(settings));
    }

    @Override
    public Outline outline(TargetRequest booking, Context context) {
        return LoadPlan.outline(booking.variants(), JdbcTargetKind::locate);
    }

    @Override
    public OpenTarget open(TargetRequest booking, Context context) {
        return open(booking, settings -> login(settings, context), context);
    }

    @Override
    public RunningDatabase start(Settings settings, Context context) {
        Endpoint endpoint = login(settings, context);
        ServerDatabase database = Login.open(endpoint, Engine::openForAnyText, context);
        return new UnmanagedDatabase(database.describe(), endpoint, new DatabaseSource(database));
    }

    /** With the password from this machine's file, environment or URL. */
    public static Endpoint login(Settings settings, Context context) {
        return Login.endpoint(settings, context);
    }

    /** The variant as its client host runs it: without the keys that lead there. */
    public static Variant onItsClient(Variant variant) {
        Set<String> leading = Services.all(TargetKind.class).stream()
                .flatMap(kind -> kind.clientKeys().stream())
                .map(Key::name)
                .collect(Collectors.toCollection(HashSet::new));
        Key.declaredIn(JdbcKeys.class).forEach(key -> leading.remove(key.name()));
        leading.add(JdbcKeys.CLIENT.name());
        return new Variant(variant.name(), variant.series(), variant.settings().only(name -> !leading.contains(name)));
    }

    /** The logins, by a variant's settings, may have been found on another machine. */
    public static OpenTarget open(TargetRequest booking, Function<Settings, Endpoint> logins, Context context) {
        LoadPlan.requireOneEach(booking.variants(), JdbcTargetKind::locate, JdbcTargetKind::locate, context);
        return new JdbcTarget(booking, settings -> Login.create(logins.apply(settings), settings, context), context);
    }

    private static String locate(Settings settings) {
        String url = JdbcUrls.withoutSecrets(settings.get(JdbcKeys.URL), new Passwords());
        return Engine.of(url).urls().locate(url).describe();
    }

    @Override
    public Optional<Key<?>> impliedBy() {
        return Optional.of(JdbcKeys.URL);
    }

    @Override
    public Optional<String> engine(Settings settings) {
        return settings.find(JdbcKeys.URL).map(url -> Engine.of(url).name());
    }
}
