package io.dbdyno.cloud.internal.remote;

import io.dbdyno.DbdynoException;
import io.dbdyno.cloud.internal.agent.AgentCalls;
import io.dbdyno.cloud.internal.agent.Prompts;
import io.dbdyno.cloud.internal.host.AgentLocation;
import io.dbdyno.cloud.internal.host.HostLostException;
import io.dbdyno.internal.context.Context;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A target's agents, which are started and ended together. The first, its lead, gets the target's calls. */
final class Agents {
    private static final Duration LEAVING = Duration.ofSeconds(20);
    private static final List<Integer> RECONNECT_AFTER_SECONDS = List.of(1, 2, 4, 8, 15, 30);

    /** Gives newly started agents their roles. They come in the order of their seats. */
    @FunctionalInterface
    interface Briefing {
        void give(List<AgentProcess> agents) throws InterruptedException;
    }

    private final String name = UUID.randomUUID().toString();
    private final List<AgentLocation> seats;
    private final Briefing briefing;
    private final Context context;
    private final Prompts person;
    private final List<AgentProcess> agents = new CopyOnWriteArrayList<>();

    private @Nullable AgentJar jar;
    private boolean everReached;

    Agents(List<AgentLocation> seats, Briefing briefing, Context context) {
        this.seats = seats;
        this.briefing = briefing;
        this.context = context;
        this.person = new AtTheTerminal(context, new ConcurrentHashMap<>());
    }

    /** Starts the agents unless they run. Hosts that have been reached before are tried for a minute or more. */
    AgentCalls lead() throws InterruptedException {
        Iterator<Integer> pauses = RECONNECT_AFTER_SECONDS.iterator();
        while (agents.isEmpty()) {
            try {
                start();
                everReached = true;
            } catch (HostLostException e) {
                if (!everReached || e.refused() || !pauses.hasNext()) {
                    throw e;
                }
                context.step("reconnecting: " + cause(e));
                TimeUnit.SECONDS.sleep(pauses.next());
            }
        }
        return agents.get(0).orders();
    }

    /** Present if one of the running agents can no longer be reached. */
    Optional<HostLostException> loss() throws InterruptedException {
        for (AgentProcess agent : agents) {
            Optional<HostLostException> loss = agent.loss();
            if (loss.isPresent()) {
                return loss;
            }
        }
        return Optional.empty();
    }

    void dismiss() {
        AgentProcess.end(agents, LEAVING);
        agents.clear();
    }

    static String cause(HostLostException loss) {
        return String.valueOf(loss.getMessage()).lines().findFirst().orElse("");
    }

    private void start() throws InterruptedException {
        if (jar == null) {
            jar = AgentJar.running();
        }
        boolean briefed = false;
        try {
            for (AgentLocation seat : seats) {
                jar.place(seat, context);
                context.step("starting the agent on " + seat.host().name());
                AgentProcess agent = new AgentProcess(seat, context.events());
                agents.add(agent);
                agent.link().serve(Prompts.class, person);
            }
            for (int at = 0; at < seats.size(); at++) {
                agents.get(at)
                        .orders()
                        .hello(name + "-" + at, seats.get(at).host().name(), context.replaceData());
            }
            briefing.give(agents);
            briefed = true;
        } catch (DbdynoException e) {
            Optional<HostLostException> loss = loss();
            throw loss.isPresent() ? loss.get() : e;
        } finally {
            if (!briefed) {
                dismiss();
            }
        }
    }

    /** Typed passwords are kept, so that a reconnection needs nobody. */
    private record AtTheTerminal(Context context, Map<String, String> typed) implements Prompts {
        @Override
        public void consent(String plan) {
            context.consent().require(plan);
        }

        @Override
        public void consentExplicitly(String plan) {
            context.consent().requireExplicit(plan);
        }

        @Override
        public void canConsent(String plan) {
            context.consent().requirePossible(plan);
        }

        @Override
        public @Nullable String password(String account) {
            return typed.computeIfAbsent(
                    account, asked -> context.passwords().ask(asked).orElse(null));
        }
    }
}
