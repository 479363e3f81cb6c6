package com.example;

import com.zaxxer.hikari.HikariDataSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** The pool that Spring Boot would make from the same properties. */
@Configuration
@Import(Purchases.class)
public class Shop {
    @Bean
    HikariDataSource dataSource(Environment properties) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(properties.getRequiredProperty("spring.datasource.url"));
        pool.setUsername(properties.getRequiredProperty("spring.datasource.username"));
        pool.setPassword(properties.getRequiredProperty("spring.datasource.password"));
        return pool;
    }
}
