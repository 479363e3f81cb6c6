package io.dbdyno.junit;

import io.dbdyno.Database;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** What {@link Dbdyno} does. All that it holds is in JUnit's stores, which close it in reverse order. */
final class DbdynoExtension
        implements BeforeAllCallback,
                TestInstancePreConstructCallback,
                BeforeEachCallback,
                AfterEachCallback,
                ParameterResolver {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(DbdynoExtension.class);

    /** One instance serves a class and those nested in it, whose tests run one at a time. */
    private final AtomicReference<@Nullable ExtensionContext> test = new AtomicReference<>();

    @Override
    public void beforeAll(ExtensionContext context) throws IllegalAccessException {
        prepare(context);
    }

    /** With one instance for the class, JUnit makes it, and Spring its context, ahead of {@link #beforeAll}. */
    @Override
    public void preConstructTestInstance(TestInstanceFactoryContext factory, ExtensionContext context)
            throws IllegalAccessException {
        prepare(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        test.set(context);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        test.set(null);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return isOurs(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return value(parameter.getParameter().getType(), context);
    }

    private void prepare(ExtensionContext context) throws IllegalAccessException {
        ExtensionContext owner = owner(context);
        // A contradiction is reported even if no test asks for the database.
        wanted(owner);
        hold(owner, ExclusiveTurn.class, ExclusiveTurn.class, () -> ExclusiveTurn.take(Reporting.root(owner)));
        for (Field field : ReflectionSupport.findFields(
                context.getRequiredTestClass(), DbdynoExtension::isInjectable, HierarchyTraversalMode.TOP_DOWN)) {
            field.setAccessible(true);
            if (field.get(null) == null) {
                field.set(null, value(field.getType(), context));
                // A base class's field must not keep a closed database for the next subclass.
                hold(context, field, AutoCloseable.class, () -> () -> field.set(null, null));
            }
        }
    }

    private Object value(Class<?> type, ExtensionContext context) {
        ExtensionContext owner = owner(context);
        Wanted wanted = wanted(owner);
        ExtensionContext scope = wanted.annotation().shared() ? owner.getRoot() : owner;
        Database database =
                hold(scope, wanted, Database.class, () -> wanted.target().start());
        hold(owner, owner.getUniqueId(), AutoCloseable.class, () -> {
            owner.publishReportEntry(Reporting.DATABASE, database.toString());
            return () -> {};
        });
        return type == Database.class
                ? database
                : new Bench(database, () -> Objects.requireNonNullElse(test.get(), owner));
    }

    private static boolean isInjectable(Field field) {
        return isOurs(field.getType())
                && Modifier.isStatic(field.getModifiers())
                && !Modifier.isFinal(field.getModifiers());
    }

    private static boolean isOurs(Class<?> type) {
        return type == Bench.class || type == Database.class;
    }

    private static Wanted wanted(ExtensionContext owner) {
        Class<?> type = owner.getRequiredTestClass();
        return Wanted.of(AnnotationSupport.findAnnotation(type, Dbdyno.class).orElseThrow(), type);
    }

    /** The nearest class, going outwards, that has the annotation. */
    private static ExtensionContext owner(ExtensionContext context) {
        return context.getTestMethod().isEmpty() && AnnotationSupport.isAnnotated(context.getTestClass(), Dbdyno.class)
                ? context
                : owner(context.getParent().orElseThrow());
    }

    private static <T extends AutoCloseable> T hold(
            ExtensionContext scope, Object key, Class<T> type, Supplier<T> open) {
        return type.cast(scope.getStore(NAMESPACE)
                .getOrComputeIfAbsent(key, absent -> new Held(open.get()), Held.class)
                .value());
    }

    /** JUnit closes the first kind from 5.13 on, and the second before that. */
    @SuppressWarnings("deprecation")
    private record Held(AutoCloseable value) implements AutoCloseable, ExtensionContext.Store.CloseableResource {
        @Override
        public void close() throws Exception {
            value.close();
        }
    }
}
