pragma solidity ^0.8.4;

interface Collection {
    function safeTransferFrom(address from, address to, uint256 id) external;
    function transferFrom(address from, address to, uint256 id) external;
}

/// Pays only with the stipend, but hands over its item through a hook.
contract Stall {
    Collection public collection;
    mapping(uint256 => address) public sellers;
    mapping(uint256 => uint256) public prices;
    mapping(address => uint256) public credits;

    constructor(Collection items) {
        collection = items;
    }

    function sell(uint256 id, uint256 price) external {
        collection.transferFrom(msg.sender, address(this), id);
        sellers[id] = msg.sender;
        prices[id] = price;
    }

    /// Credits the buyer with the change.
    function buy(uint256 id) external payable {
        address seller = sellers[id];
        uint256 left = credits[msg.sender] + msg.value - prices[id];
        require(seller != address(0) && seller != msg.sender && msg.value >= prices[id]);
        delete sellers[id];
        credits[seller] += prices[id];
        credits[msg.sender] = left; // FIX
        collection.safeTransferFrom(address(this), msg.sender, id);
        credits[msg.sender] = left; // FAULT
    }

    function withdraw() external {
        uint256 amount = credits[msg.sender];
        credits[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}
