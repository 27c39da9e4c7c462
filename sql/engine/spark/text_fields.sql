{% set quoted = ' *"[^"]*+(?:""[^"]*+)*+" *' %}
{% set sep = "\\Q%s\\E" % separator %}
-- The fields of each line, in the file's order. A field in double quotes may hold the separator.
select
    place,
    transform(
        regexp_extract_all(line || {{ separator | literal }}, {{ ("(?s)(%s|.*?)%s" % (quoted, sep)) | literal }}, 1),
        field -> case
            when field rlike '[\u0300-\u036f]' then {{ db.fail("%s has accents apart from their letters, which Spark cannot compose; save it in Unicode form NFC, or pass a DataFrame" % name) }}
            when {{ db.matches("field", quoted) }} then replace(regexp_extract(field, '(?s)"(.*)"', 1), '""', '"')
{% if may_span_lines %}
{% if csv_format.quotes_text %}
            when field = 'NA' then null
{% endif %}
            when field like '"%' then {{ db.fail("A quote in %s is not closed at the end of its value, on the same line; on Spark, read such a file with spark.read.csv and pass the DataFrame" % name) }}
{% endif %}
            else field
        end
    ) as fields
from (select value as line, monotonically_increasing_id() as place from text.{{ ("file:" ~ path) | identifier }}) as lines
where place >= {{ skipped }}
