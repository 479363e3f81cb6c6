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

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        Agent.serve(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                AgentLink.SILENCE,
                invocation.environment(),
                invocation.clock());
        return Exit.DONE;
    }
}
