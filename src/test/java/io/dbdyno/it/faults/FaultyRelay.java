package io.dbdyno.it.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntSupplier;

/** A loopback port that leads to another. The server never hears what becomes of a connection that it breaks. */
final class FaultyRelay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
    private final List<Link> links = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile boolean down;

    private static final class Link {
        private final Socket client;
        private final Socket server;
        private volatile boolean silent;

        Link(Socket client, Socket server) {
            this.client = client;
            this.server = server;
        }

        void pass(Socket from, Socket to) {
            byte[] buffer = new byte[16_384];
            try {
                to.setTcpNoDelay(true);
                for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                    if (!silent) {
                        to.getOutputStream().write(buffer, 0, length);
                    }
                }
            } catch (IOException e) {
                // One end has gone.
            }
            if (!silent) {
                shut(client);
                shut(server);
            }
        }
    }

    FaultyRelay(int port) throws IOException {
        this(() -> port);
    }

    /** A balancer, which asks where each new connection is to go. */
    FaultyRelay(IntSupplier port) throws IOException {
        threads.execute(() -> {
            try {
                while (!listener.isClosed()) {
                    Link link = new Link(listener.accept(), new Socket(listener.getInetAddress(), port.getAsInt()));
                    link.silent = down;
                    links.add(link);
                    threads.execute(() -> link.pass(link.client, link.server));
                    threads.execute(() -> link.pass(link.server, link.client));
                }
            } catch (IOException e) {
                // It was closed.
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Closes the client's end of every connection. */
    void cut() {
        for (Link link : links) {
            link.silent |= !link.client.isClosed();
            shut(link.client);
        }
    }

    /** Closes both ends of the connection that was opened before the newest few, as a proxy does to an idle one. */
    void cutBefore(int newest) {
        Link link = links.get(links.size() - newest - 1);
        shut(link.client);
        shut(link.server);
    }

    /** Passes nothing more on the newest connection. */
    void dropNewest() {
        links.get(links.size() - 1).silent = true;
    }

    /** Passes nothing more on any connection, nor on new ones until {@link #mend}. */
    void dropAll() {
        down = true;
        links.forEach(link -> link.silent = true);
    }

    void mend() {
        down = false;
    }

    private static void shut(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // It is closed all the same.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Link link : links) {
            shut(link.client);
            shut(link.server);
        }
        threads.shutdownNow();
    }
}
