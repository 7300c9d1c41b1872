package io.latent.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** The module moves data, and core does the sums. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importUrl(
                    LatentEstimator.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void itUsesNoNumericsAndNothingAboveCore() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.latent.kernels..",
                        "io.latent.linalg..",
                        "io.latent.distance..",
                        "org.ejml..",
                        "io.latent.io..",
                        "io.latent.report..",
                        "io.latent.cli..")
                .check(CLASSES);
    }

    @Test
    void onlyTheMainClassPrints() {
        NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(
                CLASSES.that(DescribedPredicate.not(JavaClass.Predicates.resideInAPackage("..submit"))));
    }
}
