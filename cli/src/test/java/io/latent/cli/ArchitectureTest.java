package io.latent.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Dependencies point one way. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.latent");

    /** From the bottom up. A package may use its own floor and those under it. */
    private static final List<List<String>> FLOORS = List.of(
            List.of("kernels"),
            List.of("parallel", "data", "model", "linalg", "distance", "prepare", "evaluate"),
            List.of(
                    "kmeans",
                    "search",
                    "hierarchy",
                    "density",
                    "decompose",
                    "manifold",
                    "text",
                    "sequence",
                    "neural",
                    "energy",
                    "recommend",
                    "bandit"),
            List.of("catalogue"),
            List.of("io"),
            List.of("report"),
            // The Spark module is not on this class path, so its own ArchitectureTest holds it to its floor.
            List.of("cli", "spark"));

    @Test
    void noPackageUsesAHigherFloor() {
        for (JavaClass type : CLASSES) {
            assertThat(floor(type)).as("the floor of %s", type.getName()).isNotNegative();
            type.getDirectDependenciesFromSelf()
                    .forEach(use -> assertThat(floor(use.getTargetClass()))
                            .as(use.getDescription())
                            .isLessThanOrEqualTo(floor(type)));
        }
        assertThat(CLASSES.stream().map(ArchitectureTest::floor).distinct()).contains(0, 1, 2, 3, 4, 6);
    }

    private static int floor(JavaClass type) {
        String[] parts = type.getPackageName().split("\\.", -1);
        boolean ours = type.getPackageName().startsWith("io.latent.");
        return IntStream.range(0, FLOORS.size())
                .filter(floor -> ours && FLOORS.get(floor).contains(parts[2]))
                .findFirst()
                .orElse(-1);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.latent.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyKernelsNameTheVectorApi() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.latent.kernels..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator.vector..")
                .check(CLASSES);
    }

    /** The exceptions are hidden from the Javadoc. */
    @Test
    void usersMeetNoInternalType() {
        List<String> leaks = CLASSES.stream()
                .filter(type -> !isInternal(type) && isVisible(type))
                .flatMap(type -> type.getCodeUnits().stream())
                .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(unit -> unit.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal))
                .map(JavaCodeUnit::getName)
                .distinct()
                .toList();
        assertThat(leaks).containsExactlyInAnyOrder("fitParts", "withUsers", "tile", "copyOf");
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().matches("io\\.latent\\.(kernels|.*\\.internal)");
    }

    private static boolean isVisible(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
    }

    @Test
    void theLibraryNeverPrints() {
        NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(
                CLASSES.that(DescribedPredicate.not(JavaClass.Predicates.resideInAPackage("io.latent.cli"))));
    }
}
