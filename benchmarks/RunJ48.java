import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import weka.classifiers.trees.J48;
import weka.core.Instance;
import weka.core.Instances;

/** Answers one command a line, so that one warm JVM serves a whole comparison. See j48.py. */
public class RunJ48 {
    static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
    static Instances rows;
    static J48 model;

    static String answer(String command, String argument) throws Exception {
        switch (command) {
            case "read":
                rows = new Instances(Files.newBufferedReader(Path.of(argument)));
                rows.setClassIndex(rows.numAttributes() - 1);
                return "";
            case "fit":
                model = new J48();
                model.setOptions(argument.split(" "));
                long start = CLOCK.getCurrentThreadCpuTime();
                model.buildClassifier(rows);
                return Double.toString((CLOCK.getCurrentThreadCpuTime() - start) / 1e9);
            case "tree":
                return model.toString().replace('\n', '\t');
            case "probabilities":
                double[][] all = new double[rows.size()][];
                int i = 0;
                for (Instance row : rows) {
                    all[i++] = model.distributionForInstance(row);
                }
                return Arrays.deepToString(all);
            default:
                throw new IllegalArgumentException(command);
        }
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ", 2);
            System.out.println(answer(words[0], words[1]));
        }
    }
}
