pragma solidity ^0.8.4;

/// Answers false, where most tokens would revert.
contract Coin {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    constructor(uint256 supply) {
        balanceOf[msg.sender] = supply;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        if (allowance[from][msg.sender] < amount) return false;
        allowance[from][msg.sender] -= amount;
        return move(from, to, amount);
    }

    function move(address from, address to, uint256 amount) private returns (bool) {
        if (balanceOf[from] < amount) return false;
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        return true;
    }
}

contract Locker {
    Coin public coin;
    mapping(address => uint256) public held;

    constructor(Coin accepted) {
        coin = accepted;
    }

    function deposit(uint256 amount) external {
        bool arrived = coin.transferFrom(msg.sender, address(this), amount);
        require(arrived); // FIX
        held[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        held[msg.sender] -= amount;
        require(coin.transfer(msg.sender, amount));
    }
}
