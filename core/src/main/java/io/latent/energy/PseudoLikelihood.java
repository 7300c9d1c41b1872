package io.latent.energy;

import static io.latent.kernels.NeuralKernels.NEURAL;

import io.latent.data.Matrix;
import io.latent.parallel.Context;

/** The sum over a row's observed columns of ln p(cell | the other cells) (Besag, 1975). One thread's worker. */
final class PseudoLikelihood {
    private final Machine machine;
    private final VisibleUnits units;
    private final float[] without;
    private final float[] logits;
    private final float[] sigmoids;

    private PseudoLikelihood(Machine machine) {
        this.machine = machine;
        units = machine.visible();
        without = new float[machine.hidden()];
        logits = new float[machine.hidden()];
        sigmoids = new float[machine.hidden()];
    }

    static double[] of(Machine machine, Matrix data, Context context) {
        double[] sums = new double[data.rows()];
        Chains.forEachBlock(machine, data, context, (chains, from, to) -> {
            for (int slot = 0; slot < to - from; slot++) {
                machine.visible().round(chains.visible, slot);
            }
            chains.infer(0, to - from);
            PseudoLikelihood worker = new PseudoLikelihood(machine);
            for (int row = from; row < to; row++) {
                for (int column = 0; column < data.columns(); column++) {
                    sums[row] += worker.logConditional(chains, row - from, column);
                }
            }
        });
        return sums;
    }

    private double logConditional(Chains chains, int slot, int column) {
        int unit = units.firstUnit(column);
        if (Float.isNaN(chains.visible.get(slot, unit))) {
            return 0;
        }
        while (unit + 1 < units.firstUnit(column + 1) && chains.visible.get(slot, unit) == 0) {
            unit++;
        }
        float value = chains.visible.get(slot, unit);
        System.arraycopy(chains.work.data(), chains.work.start(slot), without, 0, without.length);
        machine.excite(unit, -value, without, 0);
        double lowest = machine.visibleBias()[unit];
        double highest = lowest;
        for (int j = 0; units instanceof GaussianUnits && j < without.length; j++) {
            lowest += Math.min(0, machine.weights().get(unit, j));
            highest += Math.max(0, machine.weights().get(unit, j));
        }
        LogSum total = new LogSum();
        units.forEachState(
                column, lowest, highest, (other, state, logWeight) -> total.add(logWeight + logWeightOf(other, state)));
        return logWeightOf(unit, value) + units.logJacobian(unit) - total.value();
    }

    private double logWeightOf(int unit, float value) {
        System.arraycopy(without, 0, logits, 0, logits.length);
        machine.excite(unit, value, logits, 0);
        NEURAL.sigmoid(logits, 0, sigmoids, 0, logits.length);
        return (double) machine.visibleBias()[unit] * value
                + units.logCarrier(value)
                + NEURAL.softplusSum(logits, 0, sigmoids, 0, logits.length);
    }
}
