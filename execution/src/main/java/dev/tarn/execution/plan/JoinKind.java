package dev.tarn.execution.plan;

/** Which rows a join gives. Unless it says otherwise, they have the probe side's columns and then the build side's. */
public enum JoinKind {
    INNER,
    /** Also the probe rows without a match. */
    LEFT,
    /** Also the build rows without a match. */
    RIGHT,
    FULL,
    /** The probe rows with a match, and only their columns. */
    SEMI,
    /** The probe rows without a match, and only their columns. */
    ANTI,
    /** Each probe row and a BOOLEAN, as EXISTS gives it. */
    MARK,
    /**
     * Each probe row and a BOOLEAN, as IN gives it. The first key is the comparison, and may be NULL on either side;
     * other keys and the condition only choose the build rows that it is made with.
     */
    MARK_IN;

    public boolean dropsUnmatchedProbeRows() {
        return this == INNER || this == RIGHT || this == SEMI;
    }

    /** Whether its rows are those of the build side alone. */
    public boolean givesBuildRows() {
        return false;
    }

    public boolean keepsUnmatchedBuildRows() {
        return this == RIGHT || this == FULL;
    }
}
