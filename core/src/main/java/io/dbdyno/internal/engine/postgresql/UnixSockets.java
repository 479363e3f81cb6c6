package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.internal.engine.DriverSockets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** Leads pgJDBC, which knows only TCP, to a Unix socket. Public because the driver makes it by name. */
public final class UnixSockets extends DriverSockets {
    private final String path;

    public UnixSockets(String path) {
        this.path = path;
    }

    @Override
    public Socket createSocket() throws IOException {
        return new Connected(SocketChannel.open(UnixDomainSocketAddress.of(path)));
    }

    /** Overrides all that the driver calls, so that no TCP socket is ever made behind it. */
    private static final class Connected extends Socket {
        private static final int BUFFER_BYTES = 65_536;
        private final SocketChannel channel;
        private volatile int readMillis;

        Connected(SocketChannel channel) {
            this.channel = channel;
        }

        @Override
        public InputStream getInputStream() {
            return new InputStream() {
                @Override
                public int read() throws IOException {
                    byte[] one = new byte[1];
                    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
                }

                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    int millis = readMillis;
                    if (millis > 0) {
                        awaitInput(millis);
                    }
                    return channel.read(ByteBuffer.wrap(into, offset, length));
                }
            };
        }

        private void awaitInput(int millis) throws IOException {
            channel.configureBlocking(false);
            try (Selector selector = Selector.open()) {
                channel.register(selector, SelectionKey.OP_READ);
                if (selector.select(millis) == 0) {
                    throw new SocketTimeoutException("Read timed out");
                }
            } finally {
                channel.configureBlocking(true);
            }
        }

        @Override
        public OutputStream getOutputStream() {
            return new OutputStream() {
                @Override
                public void write(int value) throws IOException {
                    write(new byte[] {(byte) value}, 0, 1);
                }

                @Override
                public void write(byte[] from, int offset, int length) throws IOException {
                    ByteBuffer bytes = ByteBuffer.wrap(from, offset, length);
                    while (bytes.hasRemaining()) {
                        channel.write(bytes);
                    }
                }
            };
        }

        @Override
        public boolean isConnected() {
            return true;
        }

        @Override
        public boolean isClosed() {
            return !channel.isOpen();
        }

        @Override
        public synchronized void close() throws IOException {
            channel.close();
        }

        @Override
        public synchronized void setSoTimeout(int millis) {
            readMillis = millis;
        }

        @Override
        public synchronized int getSoTimeout() {
            return readMillis;
        }

        @Override
        public void setTcpNoDelay(boolean on) {}

        @Override
        public boolean getTcpNoDelay() {
            return true;
        }

        @Override
        public void setKeepAlive(boolean on) {}

        @Override
        public boolean getKeepAlive() {
            return false;
        }

        @Override
        public synchronized int getSendBufferSize() {
            return BUFFER_BYTES;
        }

        @Override
        public synchronized int getReceiveBufferSize() {
            return BUFFER_BYTES;
        }
    }
}
