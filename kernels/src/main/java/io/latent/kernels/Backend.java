package io.latent.kernels;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides, once, whether the SIMD or the scalar kernels run. {@code -Dlatent.kernels=scalar} forces the latter. */
public final class Backend {
    private static final @Nullable String OBSTACLE = findObstacle();
    static final boolean SIMD = OBSTACLE == null;

    private Backend() {}

    /** Returns whether the SIMD kernels are in use. */
    public static boolean isSimd() {
        return SIMD;
    }

    /** Returns, for example, "SIMD, 256 bits", or "scalar" and the reason. */
    public static String describe() {
        return SIMD ? "SIMD, " + Lanes.bits() + " bits" : "scalar: " + OBSTACLE;
    }

    private static @Nullable String findObstacle() {
        if ("scalar".equals(System.getProperty("latent.kernels"))) {
            return "latent.kernels is set to scalar";
        }
        if (!hasVectorModule()) {
            String advice = "start Java with --add-modules jdk.incubator.vector for several times the speed";
            System.getLogger("io.latent").log(System.Logger.Level.INFO, "Latent is using scalar kernels: " + advice);
            return advice;
        }
        // Only HotSpot's C2 turns vector calls into instructions. Elsewhere each one allocates.
        String mode = System.getProperty("java.vm.info", "");
        if (!System.getProperty("java.vm.name", "").contains("Server VM")
                || mode.contains("interpreted")
                || mode.contains("emulated-client")) {
            return "this JVM runs without HotSpot's optimising compiler";
        }
        // On x86, fused multiply-add came with 256-bit integers, and emulating it is a hundred times slower.
        boolean x86 = List.of("amd64", "x86_64", "x86", "i386").contains(System.getProperty("os.arch", ""));
        return Lanes.bits() < (x86 ? 256 : 128) ? "this processor has no vectors with fused multiply-add" : null;
    }

    private static boolean hasVectorModule() {
        try {
            Class.forName("jdk.incubator.vector.FloatVector", false, Backend.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
