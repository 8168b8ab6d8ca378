package io.ticklake.importer.internal.hdf5;

import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.object.datatype.ArrayDataType;
import io.jhdf.object.datatype.CompoundDataType;
import io.jhdf.object.datatype.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * pandas' table format: one dataset of records. A member is the index, one column, or a block of columns of one type,
 * and the dataset's attribute {@code MEMBER_kind} lists their names.
 */
final class TableFormat {
    private TableFormat() {}

    static Frame read(Group group) throws IOException {
        Dataset table = (Dataset) group.getChild("table");
        Slabs slabs = new Slabs(table);
        Object info = Attributes.value(group, "info");
        String nullText = Attributes.text(group, "nan_rep");
        List<FrameColumn> index = new ArrayList<>();
        List<FrameColumn> values = new ArrayList<>();
        for (CompoundDataType.CompoundDataMember member : ((CompoundDataType) table.getDataType()).getMembers()) {
            String block = member.getName();
            Object details = Attributes.entry(info, block);
            Object zone = Attributes.entry(details, "tz");
            DataType type =
                    member.getDataType() instanceof ArrayDataType array ? array.getBaseType() : member.getDataType();
            if (block.equals("index")) {
                String name = Objects.toString(Attributes.entry(details, "index_name"), "");
                index.add(new Packed(slabs, member.getOffset(), type)
                        .column(name, Attributes.text(table, "index_kind"), zone, null));
                continue;
            }
            int offset = member.getOffset();
            for (Object name : Attributes.list(Attributes.value(table, block + "_kind"))) {
                FrameColumn column = new Packed(slabs, offset, type)
                        .column(String.valueOf(name), Attributes.text(table, block + "_dtype"), zone, nullText);
                if (Attributes.text(table, block + "_meta").equals("category")) {
                    Frame labels = read((Group) group.getByPath("meta/" + block + "/meta"));
                    column = column.lookingUp(labels.columns().get(0), labels.rows());
                }
                values.add(column);
                offset += type.getSize();
            }
        }
        List<String> order = Attributes.list(Attributes.value(group, "non_index_axes")).stream()
                .flatMap(axis -> Attributes.list(Attributes.list(axis).get(1)).stream())
                .map(String::valueOf)
                .toList();
        return Frame.of(index, values, order, slabs.rows());
    }
}
