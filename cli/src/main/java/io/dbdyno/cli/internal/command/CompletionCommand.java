package io.dbdyno.cli.internal.command;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footerHeading = "%nExample:%n",
        footer = {"  bench() { java -jar /path/to/bench.jar \"$@\"; }", "  source <(bench completion)"})
final class CompletionCommand implements Action {
    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public int run(Invocation invocation) {
        CommandLine root = requireNonNull(spec).root().commandLine();
        String script = AutoComplete.bash(root.getCommandName(), root);
        invocation.answer(Invocation.fields("script", script), script);
        return Exit.DONE;
    }
}
