-- A set without an id is only a part of others, and no finding itself.
select * from {{ tested }} where id is not null
