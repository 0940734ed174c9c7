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
    MARK_IN,
    /** The build rows with a match, and only their columns. For a subquery that is larger than the query around it. */
    BUILD_SEMI,
    /** The build rows without a match, and only their columns. */
    BUILD_ANTI,
    /** Each build row and a BOOLEAN, as EXISTS gives it. */
    BUILD_MARK;

    public boolean givesPairs() {
        return this == INNER || this == LEFT || this == RIGHT || this == FULL;
    }

    /** Whether it gives something for a probe row that depends on whether the row has any match. */
    public boolean judgesProbeRows() {
        return this != INNER && this != RIGHT && !givesBuildRows();
    }

    /** The same for a build row. */
    public boolean judgesBuildRows() {
        return keepsUnmatchedBuildRows() || givesBuildRows();
    }

    public boolean dropsUnmatchedProbeRows() {
        return this == INNER || this == RIGHT || this == SEMI || givesBuildRows();
    }

    /** Whether its rows are those of the build side alone. */
    public boolean givesBuildRows() {
        return this == BUILD_SEMI || this == BUILD_ANTI || this == BUILD_MARK;
    }

    /** Whether its last column is a mark. */
    public boolean marks() {
        return this == MARK || this == MARK_IN || this == BUILD_MARK;
    }

    public boolean keepsUnmatchedBuildRows() {
        return this == RIGHT || this == FULL;
    }
}
