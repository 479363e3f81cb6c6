package io.dbdyno.cli.internal.command;

import io.dbdyno.cloud.internal.agent.Agent;
import io.dbdyno.cloud.internal.agent.AgentLink;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "agent",
        hidden = true,
        description = "Serve a controller over standard input and output. The ssh and ec2 targets start it.")
final class AgentCommand implements Action {
    private final Invocation invocation;

    AgentCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public int run() throws IOException, InterruptedException {
        Agent.serve(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                AgentLink.SILENCE,
                invocation.context(event -> {}).environment(),
                invocation.clock());
        return Exit.DONE;
    }
}
