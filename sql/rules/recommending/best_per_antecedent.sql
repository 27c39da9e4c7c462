select node, code, min(offer) as offer from {{ offers }} group by node, code
