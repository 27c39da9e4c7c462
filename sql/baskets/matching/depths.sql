select distinct depth from {{ tree }} where is_wanted order by depth
