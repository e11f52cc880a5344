package dev.allot;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.allot.cli.Main;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "dev.allot";

    /** From the top down. Each layer takes in its subpackages, except the facade. */
    private static final List<String> LAYERS = List.of(
            "cli",
            "verify",
            "report",
            "sim",
            ROOT,
            "find",
            "emit",
            "match",
            "calendar",
            "jobspec",
            "graph",
            "io",
            "notation");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

    private static String layer(JavaClass type) {
        String name = type.getPackageName();
        return name.equals(ROOT) ? ROOT : name.substring(ROOT.length() + 1).replaceFirst("\\..*", "");
    }

    @Test
    void everyPackageHasALayerAndEveryLayerAPackage() {
        assertThat(PRODUCT.stream().map(ArchitectureTest::layer).distinct())
                .containsExactlyInAnyOrderElementsOf(LAYERS);
    }

    @Test
    void dependenciesPointDownTheTable() {
        assertThat(PRODUCT.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> resideInAPackage(ROOT + "..").test(use.getTargetClass()))
                        .filter(use -> LAYERS.indexOf(layer(use.getTargetClass()))
                                < LAYERS.indexOf(layer(use.getOriginClass())))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void onlyTheCommandLinePrintsOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.allot.cli..")
                .should(ACCESS_STANDARD_STREAMS)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .callMethod(Runtime.class, "exit", int.class)
                .orShould()
                .callMethod(Runtime.class, "halt", int.class)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "org.jline..", "java.util.logging..")
                .check(PRODUCT);
    }
}
