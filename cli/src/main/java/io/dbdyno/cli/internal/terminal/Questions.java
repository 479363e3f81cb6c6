package io.dbdyno.cli.internal.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Daemons;
import io.dbdyno.internal.context.Consent;
import io.dbdyno.report.internal.PlainText;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;

/** Asks the user at the terminal, and never waits for one who is not there. */
public final class Questions implements Consent {
    private final Terminal terminal;

    public Questions(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Read without echo. Absent where there is no terminal. */
    public Optional<String> password(String account) {
        return Tty.console().flatMap(console -> {
            terminal.status("");
            return await(
                    () -> Optional.ofNullable(console.readPassword("Password for %s: ", PlainText.oneLine(account)))
                            .map(String::new));
        });
    }

    @Override
    public void requirePossible(String plan) {
        if (!Tty.attached(Tty.INPUT) || !Tty.attached(Tty.ERROR)) {
            throw new BadInputException(plan.strip() + "\nThere is no terminal to ask on: add --yes to go ahead.");
        }
    }

    @Override
    public void require(String plan) {
        requirePossible(plan);
        terminal.status("");
        terminal.message(plan.strip() + "\nGo ahead? [y/N] ");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        String answer = await(() -> requireNonNullElse(input.readLine(), ""));
        if (!answer.strip().matches("(?i)y|yes")) {
            throw new DbdynoException("Not confirmed, so that was not done.\nAnswer y, or add --yes, to go ahead.");
        }
    }

    /** A read of the terminal cannot be interrupted, so it gets a thread of its own. */
    private static <T> T await(Callable<T> read) {
        try {
            return Daemons.call("question", read).get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DbdynoException("Interrupted before the question was answered.", e);
        } catch (ExecutionException e) {
            throw new DbdynoException("The terminal cannot be read.\nUse --yes and --db-password-file instead.", e);
        }
    }
}
