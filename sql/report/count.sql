-- How many rows a picture is about.
select count(*) from ({{ rows }}) as result
