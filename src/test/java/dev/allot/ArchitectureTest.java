package dev.allot;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.allot.cli.Main;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "dev.allot";
    private static final int MOST_FILES_IN_A_ROOM = 16;

    /** From the top down. Each layer takes in the subpackages that are not listed, except the facade. */
    private static final List<String> LAYERS = List.of(
            "cli",
            ROOT,
            "flux",
            "flux.wire",
            "verify",
            "report",
            "sim",
            "queue",
            "queue.slurm",
            "queue.nodes",
            "queue.site",
            "queue.stage",
            "queue.plan",
            "queue.choice",
            "queue.rule",
            "queue.job",
            "queue.terms",
            "site",
            "sim.queue",
            "engine",
            "find",
            "emit",
            "match",
            "match.why",
            "match.contention",
            "match.search",
            "match.order",
            "match.place",
            "match.when",
            "match.state",
            "match.need",
            "match.rules",
            "match.policy",
            "calendar",
            "inventory",
            "jobspec",
            "graph",
            "io",
            "notation");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

    private static String layer(JavaClass type) {
        String name = type.getPackageName().equals(ROOT)
                ? ROOT
                : type.getPackageName().substring(ROOT.length() + 1);
        return LAYERS.contains(name) ? name : name.replaceFirst("\\..*", "");
    }

    private static Stream<JavaClass> files() {
        return PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"));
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
    void noPackagesFormACycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theRoomsOfTheMatcherAndTheQueueAreSmall() {
        assertThat(files().map(JavaClass::getPackageName)
                        .filter(name -> name.startsWith(ROOT + ".match") || name.startsWith(ROOT + ".queue"))
                        .collect(Collectors.groupingBy(name -> name, Collectors.counting())))
                .isNotEmpty()
                .allSatisfy((name, count) -> assertThat(count).as(name).isLessThan(MOST_FILES_IN_A_ROOM));
    }

    @Test
    void oneNameStandsForOneClass() {
        assertThat(files().map(JavaClass::getSimpleName)).doesNotHaveDuplicates();
    }

    @Test
    void theRootHoldsOnlyWhatIsExported() {
        assertThat(files().filter(type -> type.getPackageName().equals(ROOT)))
                .isNotEmpty()
                .allMatch(type -> type.getModifiers().contains(JavaModifier.PUBLIC));
    }

    @Test
    void theSlurmPolicyUsesOnlyWhatAUsersPolicyGets() {
        classes()
                .that()
                .resideInAPackage("dev.allot.queue.slurm")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.allot.queue.slurm", "dev.allot.sim.queue", "java..", "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void theQueueKnowsNoFileClockOrSocket() {
        noClasses()
                .that()
                .resideInAPackage("dev.allot.queue..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.io..", "java.nio..", "java.net..", "java.time..", "dev.allot.io..")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(PRODUCT);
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
