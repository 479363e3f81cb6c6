package io.dbdyno.it.warning;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A loopback port that leads to another, and holds back what clients send. */
final class SlowRelay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    SlowRelay(int port, long delayMillis) throws IOException {
        threads.execute(() -> {
            try {
                while (!listener.isClosed()) {
                    Socket client = listener.accept();
                    sockets.add(client);
                    Socket server = new Socket(listener.getInetAddress(), port);
                    sockets.add(server);
                    threads.execute(() -> pass(client, server, delayMillis));
                    threads.execute(() -> pass(server, client, 0));
                }
            } catch (IOException e) {
                // It was closed.
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    private static void pass(Socket from, Socket to, long delayMillis) {
        byte[] buffer = new byte[16_384];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                Thread.sleep(delayMillis);
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException | InterruptedException e) {
            // One end has gone.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
