pragma solidity ^0.5.0;

contract UsedBooks {
    struct Book {
        string title;
        uint256 price;
        address payable owner;
        bool sold;
    }

    uint256 public bookCount;
    mapping(uint256 => Book) public books;

    event Sold(uint256 id, address buyer);

    function offer(string memory title, uint256 price) public {
        require(bytes(title).length > 0 && price > 0);
        bookCount++;
        books[bookCount] = Book(title, price, msg.sender, false);
    }

    function purchase(uint256 id) public payable {
        Book storage book = books[id];
        require(id > 0 && id <= bookCount && !book.sold);
        require(msg.value > 0);
        address payable seller = book.owner;
        book.owner = msg.sender;
        book.sold = true;
        seller.transfer(msg.value);
        emit Sold(id, msg.sender);
    }
}
