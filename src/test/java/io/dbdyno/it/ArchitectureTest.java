package io.dbdyno.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("io.dbdyno");

    @Test
    void modulesDependOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("core")
                .definedBy("io.dbdyno", "io.dbdyno.internal..")
                .layer("workloads")
                .definedBy("io.dbdyno.workloads..")
                .layer("report")
                .definedBy("io.dbdyno.report..")
                .layer("cloud")
                .definedBy("io.dbdyno.cloud..")
                .layer("containers")
                .definedBy("io.dbdyno.containers..")
                .layer("junit")
                .definedBy("io.dbdyno.junit..")
                .layer("cli")
                .definedBy("io.dbdyno.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("workloads")
                .mayOnlyAccessLayers("core")
                .whereLayer("report")
                .mayOnlyAccessLayers("core")
                .whereLayer("cloud")
                .mayOnlyAccessLayers("core")
                .whereLayer("containers")
                .mayOnlyAccessLayers("core")
                .whereLayer("junit")
                .mayOnlyAccessLayers("core", "workloads", "containers", "report")
                .whereLayer("junit")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .ensureAllClassesAreContainedInArchitecture()
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandLinePrintsExitsOrUsesItsLibraries() {
        var libraries = noClasses().that().resideOutsideOfPackage("io.dbdyno.cli..");
        libraries.should(GeneralCodingRules.ACCESS_STANDARD_STREAMS).check(PRODUCT);
        libraries.should().callMethod(System.class, "exit", int.class).check(PRODUCT);
        libraries
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "oshi..", "me.tongfei..", "eu.maveniverse..")
                .check(PRODUCT);
    }

    @Test
    void onlyAnEngineKnowsItsDriver() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.dbdyno..mariadb..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.mariadb..")
                .check(PRODUCT);
    }

    @Test
    void onlyItsEngineKnowsTheOptionalDriver() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.dbdyno.internal.engine.postgresql")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.postgresql..")
                .check(PRODUCT);
    }
}
