pragma solidity ^0.8.4;

contract Lot {
    address public seller;
    address public leader;
    uint256 public top;
    bool public closed;

    constructor(address owner, uint256 reserve) {
        seller = owner;
        top = reserve;
    }

    function bid() external payable {
        require(!closed && msg.sender != seller && msg.value > top);
        if (leader != address(0)) payable(leader).transfer(top);
        leader = msg.sender;
        top = msg.value;
    }

    function finish() external {
        require(msg.sender == seller && !closed && leader != address(0));
        closed = true;
        payable(seller).transfer(top);
    }

    function cancel() external {
        require(msg.sender == seller && !closed);
        require(leader == address(0)); // FIX
        closed = true;
    }
}

contract House {
    Lot[] public lots;

    function list(uint256 reserve) external {
        lots.push(new Lot(msg.sender, reserve));
    }
}
