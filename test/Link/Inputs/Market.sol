pragma solidity ^0.8.4;

contract Cards {
    mapping(uint256 => address) public ownerOf;
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    function mint(uint256 id) external {
        require(ownerOf[id] == address(0));
        ownerOf[id] = msg.sender;
    }

    function setApprovalForAll(address operator, bool approved) external {
        isApprovedForAll[msg.sender][operator] = approved;
    }

    function transferFrom(address from, address to, uint256 id) external {
        require(ownerOf[id] == from && to != address(0) && (msg.sender == from || isApprovedForAll[from][msg.sender]));
        ownerOf[id] = to;
    }
}

contract Market {
    Cards public cards;
    mapping(uint256 => address) public sellers;
    mapping(uint256 => uint256) public prices;

    constructor(Cards items) {
        cards = items;
    }

    function sell(uint256 id, uint256 price) external {
        require(cards.ownerOf(id) == msg.sender); // FIX
        require(price > 0 && cards.ownerOf(id) != address(0));
        sellers[id] = msg.sender;
        prices[id] = price;
    }

    function buy(uint256 id) external payable {
        address seller = sellers[id];
        require(seller != address(0) && msg.value == prices[id]);
        delete sellers[id];
        cards.transferFrom(seller, msg.sender, id);
        payable(seller).transfer(msg.value);
    }
}
