package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.TableSpec;
import io.ticklake.importer.internal.convert.Converter;
import io.ticklake.importer.internal.detect.Detector;
import io.ticklake.importer.internal.detect.NewTable;
import io.ticklake.importer.internal.detect.PathFields;
import io.ticklake.importer.internal.detect.Sample;
import io.ticklake.importer.internal.detect.TableMemory;
import io.ticklake.importer.internal.setting.Preset;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.setting.UserSettings;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.text.TextSource;
import io.ticklake.internal.batch.Batch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Delimited text, from its bytes to a table's rows. The first line of an input holds settings, with bars between them. A file
 * gives no more rows than it has lines, and the same times again under the mapping that its table would remember.
 */
final class TextTarget implements Target {
    private static final String NAME = "/in/AAPL_2025-03-14.csv";

    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        "\nts,symbol,price,note\n2025-03-14T13:30:00Z,A,1.5,\"a,\n\"\"b\"\n2025-03-14T13:30:01Z,B,\"1,200\",'=x\nTotal 2\n",
                        "zone=America/New_York|symbol=A\n\uFEFFTitle\r\nDate;Time;Preis;id\r\n02.11.2025;01:50:00;1,5;2\r\n02.11.2025;01:10:00;2,5;1\r\n",
                        "names=time,price,size|time-format=clock|date-is=start|scale.price=100\n235959000\t150\t2\n1000\t151\t3\n",
                        "\nPrice,Open,High,Low,Close\nTicker,A,A,A,A\nDate,,,,\n2025-03-13,1,2,0,1\n2025-03-14,1,2,0,1\n",
                        "order=newest-first|quotes=none\ntime,sym,px,ms\n1741959001,A,\"2,5\n1741959001,A,1,4\n1741959000,A,1,3\n",
                        "records=D|symbol-column=R\nC,x\nI,T,1,time,R,RRP\nD,T,1,2025/03/14 04:05:00,NSW,1.5\nC,END OF REPORT,3\n",
                        "time=Date[L],Time[L]\n#RIC,Date[L],Time[L],GMT Offset,recv\nA,14-MAR-2025,10:00:01.120,+11,2025-03-14 09:30:00 EDT\n")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    public void read(byte[] input) {
        String text = new String(input, ISO_8859_1);
        int body = text.indexOf('\n') + 1;
        UserSettings user = new UserSettings(null, Map.of());
        for (String setting : text.substring(0, Math.max(0, body - 1)).split("\\|", 8)) {
            // A regular expression from a preset is its author's own affair.
            if (setting.contains("=") && !setting.startsWith("no-trade")) {
                user = user.with(
                        setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
            }
        }
        byte[] file = Arrays.copyOfRange(input, body, input.length);
        Settings settings = new Settings(Preset.NONE, user.own(), NAME);
        try {
            Source source = open(file, settings);
            Sample sample = new Sample(source, NAME, settings);
            TableSpec table = new NewTable(sample, List.of(source.sample()), TableSpec.trades(), null).spec();
            List<Long> times = convert(file, settings, table);
            if (settings.text(Setting.ENCODING).isEmpty()) {
                assertThat((long) times.size()).isLessThanOrEqualTo(text.lines().count());
            }
            // What the table remembers reads its first file in the same way.
            Preset memory = Preset.remembered(TableMemory.of(sample, Detector.detect(sample, table), table)
                    .orElseThrow()
                    .text());
            assertThat(convert(file, new Settings(memory, user.own(), NAME), table))
                    .isEqualTo(times);
        } catch (IOException e) {
            throw FileErrors.named("input", e);
        }
    }

    private static List<Long> convert(byte[] file, Settings settings, TableSpec table) throws IOException {
        Source source = open(file, settings);
        Converter converter = new Converter(Detector.detect(new Sample(source, NAME, settings), table), table);
        List<Batch> batches = new ArrayList<>();
        for (Supplier<RawRows> piece; (piece = source.next()) != null; ) {
            batches.add(converter.settle(converter.parse(piece.get())).batch());
        }
        batches.add(converter.finish().batch());
        List<Long> times = new ArrayList<>();
        for (Batch batch : batches) {
            for (int column = 0; column < table.schema().size(); column++) {
                assertThat(batch.vector(column).size()).isEqualTo(batch.size());
            }
            Arrays.stream(batch.longs(0).values(), 0, batch.size()).forEach(times::add);
        }
        return times;
    }

    private static Source open(byte[] file, Settings settings) throws IOException {
        return PathFields.addTo(new TextSource(new ByteArrayInputStream(file), () -> 0, settings), NAME, settings);
    }
}
