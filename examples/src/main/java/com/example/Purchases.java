package com.example;

import java.util.List;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Repository;

/** The application of lesson 6. Both methods give what each customer of a region has spent. */
@Repository
public class Purchases {
    private final JdbcTemplate jdbc;

    public Purchases(DataSource dataSource) {
        jdbc = new JdbcTemplate(dataSource);
    }

    public List<Long> joined(int region) {
        String sql = """
                SELECT SUM(cents) FROM customer LEFT JOIN purchase ON purchase.customer = customer.id
                WHERE region = ? GROUP BY customer.id""";
        return jdbc.queryForList(sql, Long.class, region);
    }

    /** N+1 queries: one for the customers, and one more for each. */
    public List<Long> oneByOne(int region) {
        return jdbc.queryForList("SELECT id FROM customer WHERE region = ?", Integer.class, region).stream()
                .map(id -> jdbc.queryForObject("SELECT SUM(cents) FROM purchase WHERE customer = ?", Long.class, id))
                .toList();
    }
}
