package io.dbdyno.benchmarks;

import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.SplittableRandom;

/**
 * The yardstick of {@code benchmarks/peers}: the tprocc mix in plain JDBC, reading every output, with no timing or
 * counting. It shares no code with dbdyno, and runs until it is killed.
 */
public final class BareLoop {
    private static final String[] SYLLABLES = {
        "BAR", "OUGHT", "ABLE", "PRI", "PRES", "ESE", "ANTI", "CALLY", "ATION", "EING"
    };

    private final SplittableRandom random = new SplittableRandom();
    private final String now = LocalDate.now(ZoneOffset.UTC) + " 12:00:00";
    private final int stockDistrict = upTo(10);
    private final int warehouses;
    private final Procedure newOrder;
    private final Procedure payment;
    private final Procedure delivery;
    private final Procedure stockLevel;
    private final Procedure orderStatus;

    private BareLoop(Connection connection, int warehouses) throws SQLException {
        this.warehouses = warehouses;
        connection.setAutoCommit(false);
        newOrder = new Procedure(connection, "NEWORD", ".....dssddi.");
        payment = new Procedure(connection, "PAYMENT", "....i.." + "s".repeat(19) + "tsddds.");
        delivery = new Procedure(connection, "DELIVERY", "...");
        stockLevel = new Procedure(connection, "SLEV", "...i");
        orderStatus = new Procedure(connection, "OSTAT", "..i.sssditi");
        newOrder.call.setInt(11, 0);
        payment.call.setString(28, "0");
        payment.call.setInt(31, 0);
    }

    /** Takes a URL, the number of warehouses, and a number of users that divides it. */
    public static void main(String[] args) throws SQLException {
        int warehouses = Integer.parseInt(args[1]);
        int users = Integer.parseInt(args[2]);
        for (int user = 1; user <= users; user++) {
            BareLoop loop = new BareLoop(
                    DriverManager.getConnection(
                            args[0] + "?sslMode=disable&useServerPrepStmts=true",
                            "bench",
                            System.getenv("BENCH_DB_PASSWORD")),
                    warehouses);
            int first = user;
            new Thread(() -> loop.run(first, users)).start();
        }
    }

    private void run(int firstHome, int users) {
        while (true) {
            try {
                transact(firstHome + users * random.nextInt(warehouses / users));
            } catch (SQLException e) {
                if (!"40001".equals(e.getSQLState())) {
                    e.printStackTrace();
                    System.exit(1);
                }
            }
        }
    }

    private void transact(int home) throws SQLException {
        int draw = upTo(23);
        int district = upTo(10);
        if (draw <= 10) {
            newOrder.numbers(home, warehouses, district, upTo(3000), 4 + upTo(11))
                    .text(12, now)
                    .run();
        } else if (draw <= 20) {
            boolean far = warehouses > 1 && upTo(100) > 85;
            int warehouse = far ? (home + random.nextInt(warehouses - 1)) % warehouses + 1 : home;
            String name = name();
            payment.numbers(
                            home,
                            district,
                            warehouse,
                            far ? upTo(10) : district,
                            upTo(3000),
                            name.isEmpty() ? 0 : 1,
                            upTo(5000))
                    .text(8, name)
                    .text(33, now)
                    .run();
        } else if (draw == 21) {
            delivery.numbers(home, upTo(10)).text(3, now).run();
        } else if (draw == 22) {
            stockLevel.numbers(home, stockDistrict, 9 + upTo(11)).run();
        } else {
            String name = name();
            orderStatus
                    .numbers(home, district, upTo(3000), name.isEmpty() ? 0 : 1)
                    .text(5, name)
                    .run();
        }
    }

    /** Empty when the customer is chosen by id. */
    private String name() {
        int n = ((random.nextInt(256) | random.nextInt(1000)) + 123) % 1000;
        return upTo(100) > 60 ? "" : SYLLABLES[n / 100] + SYLLABLES[n / 10 % 10] + SYLLABLES[n % 10];
    }

    private int upTo(int highest) {
        return 1 + random.nextInt(highest);
    }

    private static final class Procedure {
        private final CallableStatement call;
        private final String returns;
        private final Object[] outputs;

        /** A letter for what each parameter returns: integer, decimal, string, time, or a dot for nothing. */
        Procedure(Connection connection, String name, String returns) throws SQLException {
            this.returns = returns;
            outputs = new Object[returns.length()];
            call = connection.prepareCall("CALL " + name + "(?" + ",?".repeat(returns.length() - 1) + ")");
            for (int i = 0; i < returns.length(); i++) {
                if (returns.charAt(i) != '.') {
                    call.registerOutParameter(i + 1, Types.OTHER);
                }
            }
        }

        Procedure numbers(int... leading) throws SQLException {
            for (int i = 0; i < leading.length; i++) {
                call.setInt(i + 1, leading[i]);
            }
            return this;
        }

        Procedure text(int parameter, String value) throws SQLException {
            call.setString(parameter, value);
            return this;
        }

        void run() throws SQLException {
            call.execute();
            for (int i = 0; i < outputs.length; i++) {
                outputs[i] = switch (returns.charAt(i)) {
                    case 'i' -> call.getObject(i + 1);
                    case 'd' -> call.getBigDecimal(i + 1);
                    case 's' -> call.getString(i + 1);
                    case 't' -> call.getObject(i + 1, LocalDateTime.class);
                    default -> null;
                };
            }
        }
    }
}
