package io.dbdyno.internal.workload;

import io.dbdyno.BadInputException;
import io.dbdyno.Workload;
import io.dbdyno.internal.key.Attached;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers lambdas, and refuses those that could not be told apart or drawn. */
public final class CodeBuilder implements Workload.Builder {
    private final String name;
    private final List<Workload.Setup> setups = new ArrayList<>();
    private final Map<String, Code.Step> steps = new LinkedHashMap<>();
    private final Map<String, Workload.Condition> conditions = new LinkedHashMap<>();

    public CodeBuilder(String name) {
        this.name = name;
    }

    @Override
    public Workload.Builder setup(Workload.Setup step) {
        setups.add(step);
        return this;
    }

    @Override
    public Workload.Builder setup(String... statements) {
        return setup(Code.sql(List.of(statements)));
    }

    @Override
    public Workload.Builder transaction(String transaction, int weight, Workload.Transaction code) {
        return add(transaction, new Code.Step(weight, code, null));
    }

    @Override
    public Workload.Builder call(String transaction, int weight, Workload.Call code) {
        return add(transaction, new Code.Step(weight, null, code));
    }

    @Override
    public Workload.Builder check(String condition, Workload.Condition code) {
        if (conditions.putIfAbsent(condition, code) != null) {
            throw new BadInputException(
                    "The workload " + name + " has two checks named '" + condition + "'.\nRename one.");
        }
        return this;
    }

    @Override
    public Workload build() {
        return Workload.of(CodeKind.NAME)
                .set("code", new Attached(name, code()))
                .as(name);
    }

    Code code() {
        if (steps.values().stream().mapToLong(Code.Step::weight).sum() == 0) {
            throw new BadInputException("The workload " + name
                    + " has nothing to run.\nAdd a transaction or a call with a weight above 0.");
        }
        return new Code(name, List.copyOf(setups), new LinkedHashMap<>(steps), new LinkedHashMap<>(conditions));
    }

    private Workload.Builder add(String transaction, Code.Step step) {
        if (step.weight() < 0) {
            throw new BadInputException(
                    "The weight of '" + transaction + "' is " + step.weight() + ".\nGive 0 or more.");
        }
        if (steps.putIfAbsent(transaction, step) != null) {
            throw new BadInputException(
                    "The workload " + name + " has two transactions named '" + transaction + "'.\nRename one.");
        }
        return this;
    }
}
