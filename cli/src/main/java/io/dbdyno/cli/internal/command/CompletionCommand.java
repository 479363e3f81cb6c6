package io.dbdyno.cli.internal.command;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footerHeading = "%nExample:%n",
        footer = {"  bench() { java -jar /path/to/bench.jar \"$@\"; }", "  source <(bench completion)"})
final class CompletionCommand implements Action {
    private final Invocation invocation;
    private final CommandLine root;

    CompletionCommand(Invocation invocation, CommandLine root) {
        this.invocation = invocation;
        this.root = root;
    }

    @Override
    public int run() {
        String script = AutoComplete.bash(root.getCommandName(), root);
        invocation.answer(Invocation.fields("script", script), script);
        return Exit.DONE;
    }
}
