package io.dbdyno.cli.internal.command;

import io.dbdyno.internal.key.Names;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words for arguments that cannot be parsed. The parser's own quote what was typed, which may be a password. */
final class UsageErrors {
    private static final Pattern OPTION_NAME = Pattern.compile("--[A-Za-z][A-Za-z-]*|-[A-Za-z]");

    private UsageErrors() {}

    static String describe(ParameterException error) {
        CommandLine command = error.getCommandLine();
        String help = "See '" + command.getCommandSpec().qualifiedName() + " --help'.";
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            return unmatched(command, unmatched.getUnmatched().get(0), help);
        }
        if (error instanceof MissingParameterException missing
                && !missing.getMissing().isEmpty()) {
            ArgSpec option = missing.getMissing().get(0);
            return (option.isOption()
                            ? name(option) + " needs a value: "
                            : "'" + command.getCommandSpec().qualifiedName() + "' needs ")
                    + option.paramLabel() + ".\n" + help;
        }
        if (error instanceof OverwrittenOptionException twice) {
            return name(twice.getOverwritten()) + " is given more than once.\nGive it once.";
        }
        ArgSpec option = error.getArgSpec();
        return (option == null ? "The arguments cannot be read." : name(option) + " does not take that value.") + "\n"
                + help;
    }

    private static String unmatched(CommandLine command, String typed, String help) {
        Matcher option = OPTION_NAME.matcher(typed);
        if (option.lookingAt()) {
            String name = option.group();
            List<String> known = command.getCommandSpec().options().stream()
                    .map(OptionSpec::longestName)
                    .toList();
            String advice = command.getCommandName().equals("import") && name.length() > 2
                    ? "Put -- before a sysbench command. " + help
                    : name.contains("pass") || name.equals("-p")
                            ? "Give a password by BENCH_DB_PASSWORD, --db-password-file or the prompt."
                            : (name.length() > 2 ? suggestion(name, known) : "") + help;
            return "'" + command.getCommandSpec().qualifiedName() + "' has no option " + name + ".\n" + advice;
        }
        Set<String> commands = command.getSubcommands().keySet();
        if (!commands.isEmpty() && typed.matches("[a-z]{1,12}")) {
            return "There is no command named '" + typed + "'.\n" + suggestion(typed, commands) + help;
        }
        String files = command.getCommandSpec().findOption("--profile") == null
                ? ""
                : "A profile or script goes after --profile, and a workload after --workload. ";
        return "An argument belongs to no option; it is not shown, in case it is a password.\n" + files + help;
    }

    private static String suggestion(String typed, Collection<String> known) {
        return OtherTools.counterpart(typed, known)
                .or(() -> Names.nearest(typed, known))
                .map(near -> "Did you mean '" + near + "'? ")
                .orElse("");
    }

    private static String name(ArgSpec argument) {
        return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
    }
}
