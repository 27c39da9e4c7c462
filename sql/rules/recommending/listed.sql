select cart, rank, item from {{ best }} as best join {{ offers }} as offers on offers.offer = best.offer
