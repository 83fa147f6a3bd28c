autocmd BufRead,BufNewFile *.ways setfiletype ways
