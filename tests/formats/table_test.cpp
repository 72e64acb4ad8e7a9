#include <gmock/gmock.h>

#include <wobble/base/units.hpp>
#include <wobble/formats/archive.hpp>
#include <wobble/formats/table.hpp>
#include <wobble/formats/table/headers.hpp>
#include <wobble/formats/table_writer.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

Table table_of(std::string_view text) {
    const Result<Table> table = read_table(text, "data.csv");
    EXPECT_TRUE(table) << text << "\n" << table.error().message();
    return table ? *table : Table{};
}

std::string refusal(std::string_view text) {
    const Result<Table> table = read_table(text, "data.csv");
    if (!table) return table.error().message();
    for (const Column& column : table->columns)
        if (column.fault) return column.fault->message();
    return "accepted";
}

TEST(Table, ReadsTheSameHoweverItWasSaved) {
    for (const char* text : {
             "t,y\n0,1.5\n0.5,-2.25\n1,1200\n",
             "\xEF\xBB\xBFt,y\r\n,\r\n0,1.5\r\n\r\n0.5,-2.25\r\n1,1200",
             "t,y\r0,1.5\r0.5,-2.25\r1,1200\r",
             "t;y\n0;1,5\n0,5;-2,25\n1;1.200\n",
             "sep=;\nt;y;\n0;1,5;\n0,5;\u22122,25;\n1;1\u00a0200;\n",
             "mass A\nt\ty\n0\t1,5\n0,5\t-2,25\n1\t1,2E3\n",
             "\"t\",\"y\"\n\"0\",\"1,5\"\n\"0,5\",\"-2,25\"\n\"1\",\"1200\"\n",
             "t, y\n0, +1.5\n.5, -2.25\n1, \"1,200.0\"\n",
             "# made by a script\n# t y\n  0.0    1.5\n  0.5   -2.25\n# a remark\n  1.0 1200\n",
             "t (s)  y (m)\n0 1,5\n0,5 -2,25\n1 1200\n",
             "Spring, second try\nMass,0.12\n2024\n\nt,y\n0,1.5\n0.5,-2.25\n1,1200\n",
             "t,y\ns,m\n0,1.5\n0.5,-2.25\n1,1200\n",
             "note,t,y\n\"held, then\nlet go\",0,1.5\n,0.5,-2.25\nlast,1,1200\n",
             "t|y\n0|1.5\n0.5|-2.25\n1|1200\n",
         }) {
        SCOPED_TRACE(text);
        const Table table = table_of(text);
        const Result<std::size_t> y = find_column(table, "Y");
        ASSERT_TRUE(y) << y.error().cause;
        EXPECT_THAT(table.columns[*y].values, ElementsAre(1.5, -2.25, 1200));
        EXPECT_FALSE(table.columns[*y].fault);
        EXPECT_THAT(table.columns[*time_column_for(table, *y)].values, ElementsAre(0, 0.5, 1));
    }
}

TEST(Table, ReadsFullWidthCharactersAsPlainOnes) {
    const Table table = table_of("ｔｉｍｅ（ｍｓ）,位置　［mm］\n0,１７．５\n４０,－２\n");
    EXPECT_EQ(table.columns.at(0).header, "time(ms)");
    EXPECT_EQ(split_header(table.columns.at(1).header).unit, "mm");
    EXPECT_THAT(table.columns[0].values, ElementsAre(0, 40));
    EXPECT_THAT(table.columns[1].values, ElementsAre(17.5, -2));
    EXPECT_EQ(*find_column(table, "位置　［mm］"), 1U);
}

TEST(Table, KeepsRowsWithGapsAndTheirLines) {
    const Table table = table_of("t,y\n0,1\n1,NaN\n\n2,\n3,#N/A\n4,5\n5,6\nMean,4\n");
    EXPECT_THAT(table.columns[1].values, ElementsAre(1, IsNan(), IsNan(), IsNan(), 5, 6, 4));
    EXPECT_THAT(table.lines, ElementsAre(2, 3, 5, 6, 7, 8, 9));
}

TEST(Table, WithoutAHeaderIsTimedByItsFirstColumn) {
    const Table table = table_of("0 0.7 0.2\n0.05 0.6 0.1\n0.1 0.5 0\n");
    EXPECT_FALSE(table.has_header);
    EXPECT_EQ(*time_column_for(table, *find_column(table, "3")), 0U);
    EXPECT_THAT(find_column(table, "y").error().cause, HasSubstr("no header"));
    EXPECT_THAT(find_column(table, "4").error().cause, HasSubstr("1 to 3"));
}

TEST(Table, ReadsOneColumnOfDecimalCommas) {
    EXPECT_THAT(table_of("y\n0,46\n0,05\n-0,4\n").columns.at(0).values, ElementsAre(0.46, 0.05, -0.4));
}

TEST(Table, FindsColumnsByExactNameThenByUniquePart) {
    const Table table = table_of(
        "VideoAnalysis: Time (s),VideoAnalysis: X (px),VideoAnalysis: X Velocity (px/s),\"Force, Ch 1 "
        "(N)\"\n0,1,2,3\n1,1,2,3\n");
    EXPECT_EQ(*find_column(table, "videoanalysis: x"), 1U);
    EXPECT_EQ(*find_column(table, "velocity"), 2U);
    EXPECT_EQ(*find_column(table, "Force, Ch 1 (N)"), 3U);
    EXPECT_THAT(find_column(table, "x").error().cause,
                testing::AllOf(HasSubstr("ambiguous"), HasSubstr("column 2"), HasSubstr("column 3")));
    EXPECT_THAT(find_column(table, "angle").error().cause, HasSubstr("X Velocity"));
}

TEST(Table, GivesEachRunItsOwnTime) {
    const Table tracker = table_of("mass A\t\tmass B\nt_{1}\ty_{1}\tt_{2}\ty_{2}\n0\t1\t0\t2\n1\t1\t2\t2\n2\t1\n");
    EXPECT_EQ(*time_column_for(tracker, *find_column(tracker, "y_{2}")), 2U);
    const Table runs = table_of("Run #1,,Run #2,\nTime (s),Position (m),Time (s),Position (m)\n0,1,0,2\n1,1,2,2\n");
    EXPECT_EQ(*time_column_for(runs, *find_column(runs, "position run #2")), 2U);
    EXPECT_EQ(*time_column_for(table_of("y,theta,t\n1,2,0\n1,2,1\n"), 0), 2U);
    EXPECT_THAT(time_column_for(table_of("lifetimes,y\n1,2\n1,2\n"), 1).error().cause, HasSubstr("--data-rate"));
}

TEST(Table, NamesTheCauseWhereItCannotTell) {
    EXPECT_THAT(refusal("t\ty\n1\t1,234\n2\t2,345\n"), HasSubstr("data.csv:2: '1,234' could have a decimal comma"));
    EXPECT_THAT(refusal("t,y\n0,1,1,5\n0,2,1,7\n0,3,1,9\n"), HasSubstr("data.csv:2: this row has 4 cells under 2"));
    EXPECT_THAT(refusal("t,y\n0,1\n1,\"2\n2,3\n"), HasSubstr("data.csv:3: a quotation mark"));
    EXPECT_THAT(refusal("t,y,v\n0:00:01,1,1\n0:00:02,2,1\n"), HasSubstr("data.csv:2: '0:00:01'"));
    EXPECT_THAT(refusal(std::string("t\0,\0y\0", 6)), HasSubstr("UTF-8"));
    EXPECT_THAT(refusal(" \n"), HasSubstr("empty"));
    EXPECT_THAT(refusal("t,y\n"), HasSubstr("no column holds"));
    EXPECT_THAT(refusal("1" + std::string(5000, ';') + "2\n"), HasSubstr("limit of 1000 columns"));
    std::string tall = "1" + std::string(999, ';') + "2\n";
    for (int row = 0; row < 8000; ++row) tall += "1;2\n";
    EXPECT_THAT(refusal(tall), HasSubstr("data.csv:8001: the table is over the limit of 8000000 cells"));
}

TEST(Units, AreFoundAnywhereInAHeader) {
    for (const char* header :
         {"y (cm)", "Y [CM]", "y/cm", "y / cm", "y_cm", "y in cm", "y, cm", "y (in cm)", "(cm) y"}) {
        const HeaderParts parts = split_header(header);
        EXPECT_THAT(parts.name, testing::StrCaseEq("y")) << header;
        EXPECT_EQ(conversion(parts.unit, "m"), 0.01) << header;
    }
    EXPECT_EQ(split_header("Position (m) Run #1").name, "Position Run #1");
    EXPECT_EQ(split_header("x (raw) (mm)").unit, "mm");
    EXPECT_EQ(split_header("x Velocity").unit, "");
}

TEST(Table, ReadsTheHeadersOfLabPrograms) {
    for (const char* text : {
             "Zeit \"t\" / s\tWeg \"y\" / cm\n0\t1,5\n0,5\t2\n1\t3\n",
             "Time\tPosition\nt\ty\ns\tcm\n\n0\t1.5\n0.5\t2\n1\t3\n",
             "t (s)   y (cm)\n0\t1.5\n0.5\t2\n1\t3\n",
             "Run 1\nt (s),y (cm)\n0,1.5\n0.5,2\n1,3\n",
         }) {
        SCOPED_TRACE(text);
        const Table table = table_of(text);
        const Result<std::size_t> y = find_column(table, "y");
        ASSERT_TRUE(y) << y.error().cause;
        EXPECT_THAT(table.columns[*y].values, ElementsAre(1.5, 2, 3));
        EXPECT_EQ(split_header(table.columns[*y].header, "m").unit, "cm");
        EXPECT_EQ(*time_column_for(table, *y), 0U);
    }
}

TEST(Table, BlamesTheEncodingOnlyInAColumnThatDoesNotDecode) {
    const Table table = table_of("t (s);a (cm/s\xB2);y (m)\n0;1;2\n1;3;4\n");
    EXPECT_THAT(table.columns.at(1).fault.value_or(Error{}).cause, HasSubstr("UTF-8"));
    EXPECT_FALSE(table.columns.at(0).fault || table.columns.at(2).fault);
}

TEST(Table, ReadsWorkbooksAndArchives) {
    for (const char* file : {"table.xlsx", "table.zip", "table.csv.gz"}) {
        SCOPED_TRACE(file);
        const Result<Table> table = load_table(std::string("tests/samples/") + file);
        ASSERT_TRUE(table) << table.error().message();
        ASSERT_EQ(table->columns.size(), 2U);
        EXPECT_EQ(table->columns[1].header, "a (cm/s²)");
        EXPECT_THAT(table->columns[0].values, ElementsAre(0, 0.5, 1));
        EXPECT_THAT(table->columns[1].values, ElementsAre(1.234, -2.25, 1200));
    }
}

TEST(Table, RefusesAnArchiveThatIsCutOffOrUnpacksTooFar) {
    for (const char* file : {"table.xlsx", "table.zip", "table.csv.gz"}) {
        const std::string bytes = *read_file(std::string("tests/samples/") + file, 1 << 20);
        EXPECT_FALSE(read_table(bytes.substr(0, bytes.size() - 30), file)) << file;
        const auto all = [](const std::string&) { return true; };
        EXPECT_THAT((is_zip(bytes) ? unzip(bytes, all, 20).error() : gunzipped(bytes, 20).error()).cause,
                    HasSubstr("limit"));
    }
    EXPECT_THAT(refusal("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), HasSubstr(".xls format"));
}

TEST(CsvWriter, KeepsTextAsText) {
    CsvWriter csv;
    csv.text("a, \"b\"");
    csv.text("=1+1");
    csv.number(0.1);
    csv.number(std::nan(""));
    csv.end_row();
    EXPECT_EQ(csv.take(), "\"a, \"\"b\"\"\",'=1+1,0.1,\n");
}

}  // namespace
}  // namespace wobble::formats
