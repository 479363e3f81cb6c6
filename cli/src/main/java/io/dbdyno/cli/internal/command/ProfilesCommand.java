package io.dbdyno.cli.internal.command;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.plan.Profiles;
import io.dbdyno.internal.target.KnownKeys;
import io.dbdyno.report.internal.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "profiles",
        description = "List the bundled profiles, or print one.",
        footerHeading = "%nExamples:%n",
        footer = {"  bench profiles", "  bench profiles quick > my.yaml", "  bench profiles --keys"})
final class ProfilesCommand implements Action {

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "The profile to print.")
    @Nullable
    String name;

    @Option(names = "--keys", order = 1, description = "List every key that a profile or --set takes.")
    boolean keys;

    @Override
    public int run(Invocation invocation) {
        if (keys && name != null) {
            throw new BadInputException(
                    "--keys lists the keys of all profiles, and takes no name.\nLeave one of them out.");
        } else if (keys) {
            listKeys(invocation);
        } else if (name != null) {
            print(Names.pick("bundled profile", name, Profiles.bundled(), known -> known), invocation);
        } else {
            list(invocation);
        }
        return Exit.DONE;
    }

    private static void list(Invocation invocation) {
        List<Object> json = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        for (String profile : Profiles.bundled()) {
            Optional<String> description = Profiles.load(profile).description();
            json.add(Invocation.fields("name", profile, "description", description.orElse(null)));
            rows.add(List.of(profile, description.orElse("")));
        }
        invocation.answer(
                Invocation.fields("profiles", json),
                new Table(List.of(Table.left("profile"), Table.left("description")), rows).text());
    }

    private static void print(String profile, Invocation invocation) {
        String yaml = Profiles.text(profile);
        String description = Profiles.load(profile).description().orElse(null);
        invocation.answer(Invocation.fields("name", profile, "description", description, "yaml", yaml), yaml);
    }

    private static void listKeys(Invocation invocation) {
        List<Object> json = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        for (Key<?> key : KnownKeys.all()) {
            String path = key.name() + (key.form() == Key.Form.SECTION ? ".NAME" : "");
            Optional<Object> fallback = fallback(key);
            json.add(Invocation.fields("name", path, "default", fallback.orElse(null), "help", key.help()));
            rows.add(List.of(path, fallback.map(Object::toString).orElse(""), key.help()));
        }
        invocation.answer(
                Invocation.fields("keys", json),
                new Table(List.of(Table.left("key"), Table.left("default"), Table.left("meaning")), rows).text());
    }

    private static <T> Optional<Object> fallback(Key<T> key) {
        return key.fallback().map(key::print);
    }
}
