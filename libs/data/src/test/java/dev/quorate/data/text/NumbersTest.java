package dev.quorate.data.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class NumbersTest {
  @Property(seed = "1", tries = 200)
  void agreesWithTheJdkOnAnyCellWhetherRememberedOrNot(
      @ForAll @Size(min = 1, max = 200)
          List<@Chars({'0', '1', '7', '9', '.', '-', '+', 'e'}) @StringLength(max = 10) String>
              cells) {
    double[] expected = cells.stream().mapToDouble(NumbersTest::byTheJdk).toArray();

    assertThat(readTwice(Notation.PLAIN, cells)).isEqualTo(expected);
    assertThat(
            readTwice(
                Notation.COMMA,
                cells.stream()
                    .map(cell -> cell.equals(".") ? cell : cell.replace('.', ','))
                    .toList()))
        .isEqualTo(expected);
  }

  @Property(seed = "1", tries = 100)
  void readsEveryBitOfADouble(@ForAll @Size(min = 1) long[] bits) {
    double[] values =
        Arrays.stream(bits)
            .mapToDouble(each -> Double.longBitsToDouble(each * 0x9e3779b97f4a7c15L))
            .map(value -> Double.isFinite(value) ? value : 1)
            .toArray();

    assertThat(readTwice(Notation.POINT, Arrays.stream(values).mapToObj(Double::toString).toList()))
        .isEqualTo(values);
  }

  @Property(seed = "1", tries = 200)
  void marksWhatAPlainLoopWould(@ForAll @Size(max = 300) byte[] bytes) {
    int[] marks = new int[bytes.length + 2 * Delimiters.STEP];

    int count =
        Delimiters.find(Arrays.copyOf(bytes, marks.length), bytes.length, (byte) ';', marks);

    assertThat(Arrays.copyOfRange(marks, 1, count))
        .isEqualTo(
            IntStream.range(0, bytes.length)
                .filter(i -> bytes[i] == ';' || (bytes[i] >= 0 && bytes[i] <= '#'))
                .toArray());
  }

  private static double[] readTwice(Notation notation, List<String> cells) {
    var window = new Window((byte) ';', (byte) '\n');
    window.hold((String.join(";", cells) + "\n").getBytes(StandardCharsets.UTF_8));
    var numbers = new Numbers(notation, 0);
    int[] all = IntStream.range(0, cells.size()).toArray();
    double[] first = new double[all.length];
    double[] second = new double[all.length];
    numbers.read(window, 0, all, all.length, first, 0);

    assertThat(numbers.read(window, 0, all, all.length, second, 0))
        .isEqualTo(Arrays.stream(first).allMatch(Double::isFinite));
    assertThat(second).isEqualTo(first);
    return second;
  }

  private static double byTheJdk(String cell) {
    try {
      return Cells.isMissingNumber(cell) ? Double.NaN : Double.parseDouble(cell);
    } catch (NumberFormatException e) {
      return Notation.INVALID;
    }
  }
}
