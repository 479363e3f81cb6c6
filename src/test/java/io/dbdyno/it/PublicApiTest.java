package io.dbdyno.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicApiTest {
    @Test
    void noInternalTypeIsExposed() {
        List<String> lines = new ClassFileImporter()
                        .withImportOption(location -> !location.contains("test-classes")
                                && !location.contains("/internal/")
                                && !location.contains("/dbdyno/cli/"))
                        .importPackages("io.dbdyno")
                        .stream()
                        .sorted(Comparator.comparing(JavaClass::getName))
                        .map(JavaClass::reflect)
                        .filter(PublicApiTest::isVisible)
                        .flatMap(PublicApiTest::describe)
                        .toList();

        assertThat(lines).isNotEmpty().noneMatch(line -> line.contains(".internal."));
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static Stream<String> describe(Class<?> type) {
        String parents = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class)
                .map(Type::getTypeName)
                .map(name -> " : " + name)
                .collect(Collectors.joining());
        Stream<String> members = Stream.of(
                        Stream.of(type.getDeclaredFields())
                                .filter(field -> isVisible(field.getModifiers()))
                                .map(Field::toGenericString),
                        Stream.of(type.getDeclaredConstructors())
                                .filter(made -> isVisible(made.getModifiers()))
                                .map(Constructor::toGenericString),
                        Stream.of(type.getDeclaredMethods())
                                .filter(method -> isVisible(method.getModifiers()) && !method.isSynthetic())
                                .map(Method::toGenericString))
                .flatMap(kind -> kind.map(text -> "  " + text.replace(type.getName() + ".", ""))
                        .sorted());
        return Stream.concat(Stream.of(type.toGenericString() + parents), members)
                .map(line -> line.replace("java.lang.", ""));
    }
}
